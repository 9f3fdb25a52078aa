import type { Coverage } from '../../src/cases/coverage.ts';
import { lastCoverage, useCases } from '../cases/store.ts';
import { documentAt } from '../editor/documents.ts';
import { monaco } from '../editor/monaco.ts';
import { rulesFiles, useProject } from '../project/store.ts';
import './coverage.css';
import { type Gap, gapsIn } from './gaps.ts';

const marks = new WeakMap<monaco.editor.ITextModel, string[]>();

/** Monaco reads hover text as Markdown, and a condition may hold any text at all. */
const literally = (text: string) => ({ value: text.replace(/[!-/:-@[-`{-~]/g, '\\$&') });

const markFor = ({ rule: { place }, status, lacks }: Gap): monaco.editor.IModelDeltaDecoration => ({
  range: new monaco.Range(place.line, 1, place.line, 1),
  options: { glyphMarginClassName: `gap-mark ${status}`, glyphMarginHoverMessage: lacks.map(literally) },
});

function mark(coverage: Coverage | undefined): void {
  const gaps = coverage ? gapsIn(coverage) : [];
  for (const { path } of rulesFiles(useProject.getState())) {
    const model = documentAt(path)?.model;
    const own = gaps.filter(({ rule }) => (rule.place.file ?? path) === path);
    if (model) marks.set(model, model.deltaDecorations(marks.get(model) ?? [], own.map(markFor)));
  }
}

/** Between runs the marks move with their lines. Returns the way to stop. */
export function markGaps(): () => void {
  mark(lastCoverage(useCases.getState()));
  return useCases.subscribe((now, before) => {
    if (lastCoverage(now) !== lastCoverage(before)) mark(lastCoverage(now));
  });
}
