import { diffArrays } from 'diff';
import { groupAdjacent } from '../../../src/util/collections.ts';

export interface NumberedLine {
  number: number;
  text: string;
}

/** A line that only one side has leaves the other side empty. */
type ComparedRow =
  | { kind: 'same' | 'changed'; left: NumberedLine | undefined; right: NumberedLine | undefined }
  | { kind: 'skipped'; count: number };

const CONTEXT = 2;
/** A diff takes time in the square of its edits. Past this many, lines are paired by position instead. */
const MOST_EDITS = 1000;

/** A run of lines that are all the same on both sides, or all changed. The numbers count each side's lines. */
type Hunk = { isSame: boolean; left: number; right: number };

function hunksOf(left: string[], right: string[]): Hunk[] {
  const pieces: Hunk[] =
    diffArrays(left, right, { maxEditLength: MOST_EDITS })?.map(({ added, removed, count }) => ({
      isSame: !added && !removed,
      left: added ? 0 : count,
      right: removed ? 0 : count,
    })) ??
    Array.from({ length: Math.max(left.length, right.length) }, (_, at) => ({
      isSame: left[at] === right[at],
      left: Number(at < left.length),
      right: Number(at < right.length),
    }));
  return groupAdjacent(pieces, (piece, before) => piece.isSame === before.isSame).map((group) =>
    group.reduce((sum, piece) => ({ isSame: sum.isSame, left: sum.left + piece.left, right: sum.right + piece.right })),
  );
}

/** Two texts side by side, with long runs of equal lines left out. Empty if the texts are the same. */
export function compareLines(leftText: string, rightText: string): ComparedRow[] {
  if (leftText === rightText) return [];
  const [left, right] = [leftText.split('\n'), rightText.split('\n')];
  const lineOf = (lines: string[], at: number): NumberedLine => ({ number: at + 1, text: lines[at] ?? '' });
  const hunks = hunksOf(left, right);
  const rows: ComparedRow[] = [];
  let [leftAt, rightAt] = [0, 0];
  for (const hunk of hunks) {
    const head = hunk === hunks[0] ? 0 : CONTEXT;
    const hidden = hunk.isSame ? hunk.left - head - (hunk === hunks.at(-1) ? 0 : CONTEXT) : 0;
    for (let at = 0; at < Math.max(hunk.left, hunk.right); at++) {
      if (at === head && hidden > 1) {
        rows.push({ kind: 'skipped', count: hidden });
        at += hidden - 1;
        continue;
      }
      rows.push({
        kind: hunk.isSame ? 'same' : 'changed',
        left: at < hunk.left ? lineOf(left, leftAt + at) : undefined,
        right: at < hunk.right ? lineOf(right, rightAt + at) : undefined,
      });
    }
    leftAt += hunk.left;
    rightAt += hunk.right;
  }
  return rows;
}
