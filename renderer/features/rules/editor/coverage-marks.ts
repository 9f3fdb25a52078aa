import type { Coverage } from '../../../../src/cases/coverage.ts';
import type { Place } from '../../../../src/kb/model.ts';
import { holdsRules, monaco } from '../../../kit/editor/monaco.ts';
import { type CoverageGap, placedGapsIn } from '../../../state/cases/coverage-gaps.ts';
import { lastCoverage, useCases } from '../../../state/cases/store.ts';
import { pathOf } from '../../../state/editor/documents.ts';

const marks = new WeakMap<monaco.editor.ITextModel, string[]>();

/** Monaco reads hover text as Markdown, and a condition may hold any text at all. */
const escapeMarkdown = (text: string) => ({ value: text.replace(/[!-/:-@[-`{-~]/g, '\\$&') });

const markFor = ({ place, status, lacks }: CoverageGap): monaco.editor.IModelDeltaDecoration => ({
  range: new monaco.Range(place.line, 1, place.line, 1),
  options: { glyphMarginClassName: `gap-mark ${status}`, glyphMarginHoverMessage: lacks.map(escapeMarkdown) },
});

/** Monaco visits every mark on each frame, so only rules within this many lines of the visible ones are marked. */
const MARGIN_LINES = 400;

/** Marks the rules, blocks and functions that the cases do not cover, in the editor's margin. Returns a function that stops this. */
export function markGaps(editor: monaco.editor.ICodeEditor): () => void {
  let marked: { coverage: Coverage | undefined; model: monaco.editor.ITextModel; line: number } | undefined;

  function mark(): void {
    const [cases, model] = [useCases.getState(), editor.getModel()];
    if (!model || cases.working) return;
    const coverage = lastCoverage(cases);
    const line = editor.getVisibleRanges()[0]?.startLineNumber ?? 1;
    const last = editor.getVisibleRanges().at(-1)?.endLineNumber ?? line;
    if (marked?.model === model && marked.coverage === coverage && Math.abs(marked.line - line) < MARGIN_LINES / 2)
      return;
    marked = { coverage, model, line };
    const path = holdsRules(model) && pathOf(model);
    const isNear = (place: Place) =>
      !!path && (place.file ?? path) === path && place.line > line - MARGIN_LINES && place.line < last + MARGIN_LINES;
    const gaps = coverage ? placedGapsIn(coverage, isNear) : [];
    marks.set(model, model.deltaDecorations(marks.get(model) ?? [], gaps.map(markFor)));
  }

  mark();
  const listeners = [editor.onDidScrollChange(mark), editor.onDidChangeModel(mark)];
  const stop = useCases.subscribe(mark);
  return () => {
    stop();
    for (const listener of listeners) listener.dispose();
  };
}
