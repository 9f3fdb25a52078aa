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

/** So many marks are changed at a time, between which the window hears the keyboard. */
const SLICE = 300;

let latest: Coverage | undefined;

async function mark(coverage: Coverage | undefined): Promise<void> {
  latest = coverage;
  for (const { path } of rulesFiles(useProject.getState())) {
    const model = documentAt(path)?.model;
    if (!model) continue;
    const own = coverage?.rules.filter(({ place }) => (place.file ?? path) === path) ?? [];
    const ids = marks.get(model) ?? [];
    marks.set(model, ids);
    for (let at = 0, old = ids.length; at < own.length || old > 0; at += SLICE, old -= SLICE) {
      if (at > 0) await new Promise((resolve) => setTimeout(resolve));
      if (latest !== coverage || model.isDisposed()) return;
      const gaps = gapsIn({ rules: own.slice(at, at + SLICE) });
      ids.push(...model.deltaDecorations(ids.splice(0, Math.min(SLICE, Math.max(old, 0))), gaps.map(markFor)));
    }
  }
}

/** Between runs the marks move with their lines. Returns the way to stop. */
export function markGaps(): () => void {
  void mark(lastCoverage(useCases.getState()));
  return useCases.subscribe((now, before) => {
    if (lastCoverage(now) !== lastCoverage(before)) void mark(lastCoverage(now));
  });
}
