/** Shows a changed statement, in the same words in the studio and on the command line. */
import { withCommas } from '../../../kb/limits.ts';
import { abridgeDiff, diffWords, type RewordedPart } from '../../../util/word-diff.ts';
import { otherSide, type Side } from '../difference.ts';
import type { Edit } from './edits.ts';

/** A sentence that is longer than this is cut down to the words around what differs. */
const LONGEST_WHOLE = 300;

const CHANGES = { added: 'New', removed: 'Removed', changed: 'Changed', moved: 'Moved' };
const NOUNS: Partial<Record<Edit['kind'], string>> = {
  'for each': 'block',
  require: 'requirement',
  ensure: 'promise',
  'as of': 'date',
};

/** Such as "Changed rule", or "Changed table (3 rows)". */
export function editHeading({ change, kind, rowCount = 0 }: Edit): string {
  const rows = rowCount > 1 ? ` (${withCommas(rowCount)} rows)` : '';
  return `${CHANGES[change]} ${NOUNS[kind] ?? kind}${rows}`;
}

export const isLong = ({ before, after }: Edit): boolean =>
  !!before && !!after && Math.max(before.length, after.length) > LONGEST_WHOLE;

/** What one version says, with the words that the other lacks marked. Undefined if that version says nothing. */
export function markedIn(edit: Edit, side: Side, isAbridged = isLong(edit)): RewordedPart[] | undefined {
  const [own, other] = [edit[side], edit[otherSide(side)]];
  if (own === undefined) return undefined;
  // A diff keeps the spacing of its second text only.
  const parts = diffWords(other ?? own, own);
  return (isAbridged ? abridgeDiff(parts) : parts).flatMap(({ is, words }): RewordedPart[] => {
    if (is !== 'added') return is === 'kept' ? [{ is, words }] : [];
    const marked = words.trimEnd();
    return [
      { is: side === 'before' ? 'removed' : is, words: marked },
      { is: 'kept', words: words.slice(marked.length) },
    ];
  });
}

export const NO_EDITS = 'No rule, table, function, input or output has changed in what it says.';
