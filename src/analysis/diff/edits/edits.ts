/** What was changed in the rules themselves, statement by statement and in English. It needs no solver. */
import type { CompiledKb, Place } from '../../../kb/model.ts';
import { groupBy } from '../../../util/collections.ts';
import { diffWords, type RewordedPart } from '../../../util/word-diff.ts';
import { type Pair, pairOf, type Side } from '../difference.ts';
import { movedAmong, partnersAmong } from './match.ts';
import { type Statement, Statements } from './statements.ts';

/** `before` and `after` are what it says. A table lacks both if only its rows have changed. */
export interface Edit extends Partial<Pair<string>> {
  kind: Statement['kind'];
  change: 'added' | 'removed' | 'changed' | 'moved';
  label: string;
  /** That of an input or an output, such as `lines[].amount`. */
  name?: string;
  /** In the new version. What was removed has none, and nor has a declaration. */
  place?: Place;
  /** The words that differ between `before` and `after`, among those that do not. */
  parts?: RewordedPart[];
  /** The first rows of a table that differ. */
  rows?: Edit[];
  /** How many do. */
  rowCount?: number;
}

const MAX_ROWS = 1000;

/** Its words are made only if it is listed. */
type Found = () => Edit;

function editsAmong(all: Pair<Statement[]>): Found[] {
  const partners = partnersAmong(all);
  const moved = movedAmong(all, partners);
  const series = pairOf((side) => groupBy(all[side], (each) => each.series));
  function inWords(side: Side, statement: Statement, saysOrder: boolean): string {
    const members = saysOrder && statement.series && series[side].get(statement.series);
    const order = members ? ` Its place in the order is ${members.indexOf(statement) + 1} of ${members.length}.` : '';
    return statement.words() + order;
  }

  function editOf(pair: Partial<Pair<Statement | undefined>>): Found | undefined {
    const { before, after } = pair;
    const { kind, label, name } = (after ?? before) as Statement;
    const hasSameRows = before?.rowsKey !== undefined && before.rowsKey === after?.rowsKey;
    const rows = kind !== 'table' || hasSameRows ? [] : editsAmong(pairOf((side) => pair[side]?.rows?.() ?? []));
    const [isReworded, isMoved] = [before?.code !== after?.code, !!after && moved.has(after)];
    if (!isReworded && !isMoved && rows.length === 0) return undefined;
    function said(): Pick<Edit, Side | 'parts'> {
      if (!before || !after) {
        const side = after ? 'after' : 'before';
        return { [side]: inWords(side, pair[side] as Statement, kind === 'rule') };
      }
      if (!isReworded && !isMoved) return {};
      const words = { before: inWords('before', before, isMoved), after: inWords('after', after, isMoved) };
      // Two names may have one label, and English leaves out some details, such as the type of a parameter.
      const shown = words.before === words.after ? { before: before.code, after: after.code } : words;
      return { ...shown, parts: diffWords(shown.before, shown.after) };
    }
    return () => ({
      kind,
      change: !before ? 'added' : !after ? 'removed' : isReworded || rows.length > 0 ? 'changed' : 'moved',
      label,
      ...((kind === 'input' || kind === 'output') && { name }),
      ...(after?.place && { place: after.place }),
      ...said(),
      ...(rows.length > 0 && { rows: rows.slice(0, MAX_ROWS).map((row) => row()), rowCount: rows.length }),
    });
  }

  return [
    ...all.before.map((before, at) => ({ at, found: partners.has(before) ? undefined : editOf({ before }) })),
    ...all.after.map((after, at) => ({ at, found: editOf({ before: partners.get(after), after }) })),
  ]
    .flatMap(({ at, found }) => (found ? { at, found } : []))
    .sort((a, b) => a.at - b.at)
    .map(({ found }) => found);
}

/** Labels, notes, quotes and comments do not count, and nor does a new name or place that changes nothing. */
export function editsBetween(kbs: Pair<CompiledKb>): Edit[] {
  const statements = pairOf((side) => new Statements(kbs[side]));
  const blocks = pairOf((side) => statements[side].blocks());
  const partners = partnersAmong(blocks);
  for (const block of blocks.before) statements.before.headings.set(block.code, (partners.get(block) ?? block).code);
  return editsAmong(pairOf((side) => statements[side].all())).map((found) => found());
}
