import { diffArrays } from 'diff';

export interface NumberedLine {
  number: number;
  text: string;
}

/** A line that only one side has leaves the other side empty. */
export type ComparedRow =
  | { kind: 'same' | 'changed'; left: NumberedLine | undefined; right: NumberedLine | undefined }
  | { kind: 'skipped'; count: number };

const CONTEXT = 2;
/** Lining up costs the square of this. Past it, lines are paired by position, which still shows every difference. */
const MOST_EDITS = 1000;

type Hunk = { same: number } | { removed: number; added: number };

function hunksOf(left: string[], right: string[]): Hunk[] {
  const changes = diffArrays(left, right, { maxEditLength: MOST_EDITS });
  const byPosition = () =>
    Array.from({ length: Math.max(left.length, right.length) }, (_, at) =>
      left[at] === right[at] ? { same: 1 } : { removed: Number(at < left.length), added: Number(at < right.length) },
    );
  const pieces: Hunk[] =
    changes?.map(({ added, removed, count }) =>
      added || removed ? { removed: removed ? count : 0, added: added ? count : 0 } : { same: count },
    ) ?? byPosition();
  const stretches: Hunk[] = [];
  for (const piece of pieces) {
    const last = stretches.at(-1);
    if (last && 'same' in last && 'same' in piece) last.same += piece.same;
    else if (last && 'added' in last && 'added' in piece) {
      last.added += piece.added;
      last.removed += piece.removed;
    } else stretches.push(piece);
  }
  return stretches;
}

/** Two texts side by side, with long runs of like lines left out. Empty if they are the same. */
export function compareLines(leftText: string, rightText: string): ComparedRow[] {
  if (leftText === rightText) return [];
  const [left, right] = [leftText.split('\n'), rightText.split('\n')];
  const lineOf = (lines: string[], at: number): NumberedLine => ({ number: at + 1, text: lines[at] ?? '' });
  const stretches = hunksOf(left, right);
  const rows: ComparedRow[] = [];
  let [leftAt, rightAt] = [0, 0];
  for (const stretch of stretches) {
    const [removed, added] = 'same' in stretch ? [stretch.same, stretch.same] : [stretch.removed, stretch.added];
    const head = stretch === stretches[0] ? 0 : CONTEXT;
    const hidden = 'same' in stretch ? stretch.same - head - (stretch === stretches.at(-1) ? 0 : CONTEXT) : 0;
    for (let at = 0; at < Math.max(removed, added); at++) {
      if (at === head && hidden > 1) {
        rows.push({ kind: 'skipped', count: hidden });
        at += hidden - 1;
        continue;
      }
      rows.push({
        kind: 'same' in stretch ? 'same' : 'changed',
        left: at < removed ? lineOf(left, leftAt + at) : undefined,
        right: at < added ? lineOf(right, rightAt + at) : undefined,
      });
    }
    leftAt += removed;
    rightAt += added;
  }
  return rows;
}
