import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { listed, ticked } from '../../../src/util/wording.ts';
import { notify } from '../../kit/controls/notices.tsx';
import { replayChange } from '../project/merge-text.ts';
import { fileAt, hasText } from '../project/store.ts';
import { type Document, documentAt, replaceText } from './documents.ts';

export type Direction = 'undo' | 'redo';

/** One file's part of a step: its text and its model's version after an undo, and after a redo. */
interface Part extends Record<Direction, { text: string; version: number }> {
  path: string;
  document: Document;
}

interface Step {
  parts: Part[];
  last: Direction;
  onStep: ((direction: Direction) => void) | undefined;
}

const OPPOSITE = { undo: 'redo', redo: 'undo' } as const;

const versionOf = ({ model }: Document): number => model.getAlternativeVersionId();
const stateOf = (document: Document) => ({ text: document.text, version: versionOf(document) });

/** Undoes or redoes one file's part of a step. Later typing is kept; if it is in the same lines, this returns false. */
function stepFile(part: Part, direction: Direction): boolean {
  const { document } = part;
  const [from, to] = [part[OPPOSITE[direction]], part[direction]];
  if (document.model.isDisposed()) return false;
  if (versionOf(document) === from.version) {
    void document.model[direction]();
    if (versionOf(document) === to.version) return true;
    // Something else has taken this step's place in the file's history.
    if (versionOf(document) !== from.version) void document.model[OPPOSITE[direction]]();
  }
  if (document.text === to.text) return true;
  const text = replayChange(document.text, from.text, to.text, 1);
  if (text !== undefined) replaceText(document, text);
  return text !== undefined;
}

function link(step: Step, part: Part): void {
  let version = part.redo.version;
  part.document.model.onDidChangeContent(({ isUndoing, isRedoing }) => {
    const direction = isUndoing ? 'undo' : isRedoing ? 'redo' : undefined;
    const left = version;
    version = versionOf(part.document);
    if (!direction || direction === step.last) return;
    if (left !== part[OPPOSITE[direction]].version || version !== part[direction].version) return;
    step.last = direction;
    const failed = step.parts.filter((other) => other !== part && !stepFile(other, direction));
    step.onStep?.(direction);
    if (failed.length === 0) return;
    const names = listed(failed.map(({ path }) => ticked(path)));
    notify('history', 'open', `Hornbook could not ${direction} this in ${names}, because of later changes there.`);
  });
}

/**
 * Changes several files as one step: undoing or redoing it in any of them does so in all, and then calls `onStep`.
 * Throws, changing nothing, if a file is not open.
 */
export function editFiles(changes: readonly Source[], onStep?: (direction: Direction) => void): void {
  const edits = changes.map(({ path, text }) => {
    const [file, document] = [fileAt(path), documentAt(path)];
    if (!file || !document || !hasText(file)) throw new Error(`${ticked(path)} is not open for editing.`);
    return { path, text, document };
  });
  const parts = edits.flatMap(({ path, text, document }): Part[] => {
    const undo = stateOf(document);
    replaceText(document, text);
    return versionOf(document) === undo.version ? [] : [{ path, document, undo, redo: stateOf(document) }];
  });
  const step: Step = { parts, last: 'redo', onStep };
  if (parts.length > 1 || onStep) for (const part of parts) link(step, part);
}
