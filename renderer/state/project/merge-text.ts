import { applyPatch, structuredPatch } from 'diff';
import { diff3Merge } from 'node-diff3';
import { headingsOf, tablesIn } from '../../../src/tables/table-text.ts';

/** The library counts changes to neighbouring lines as overlapping, though they may be two rows of a table. */
function lineByLine({ a, o, b }: Record<'a' | 'o' | 'b', string[]>): string[] | undefined {
  if (a.length !== o.length || b.length !== o.length) return undefined;
  const lines = o.map((line, at) => (a[at] === line || a[at] === b[at] ? b[at] : b[at] === line ? a[at] : undefined));
  return lines.every((line) => line !== undefined) ? lines : undefined;
}

/** A row that one side wrote under the old headings would mean something else under the other side's new ones. */
function changesUnderNewHeadings(base: string, headed: string, other: string): boolean {
  const tablesOf = (text: string) =>
    new Map(
      tablesIn(text).map((table) => [
        table.name,
        { headings: headingsOf(table).join('|'), rows: table.rows.map((row) => table.lines[row]).join('\n') },
      ]),
    );
  const [ones, others] = [tablesOf(headed), tablesOf(other)];
  return [...tablesOf(base)].some(([name, before]) => {
    const [one = before, another = before] = [ones.get(name), others.get(name)];
    return one.headings !== before.headings && another.headings !== one.headings && another.rows !== before.rows;
  });
}

/** The text with both sides' changes to `base`, or nothing if they overlap. */
export function mergedText(base: string, mine: string, theirs: string): string | undefined {
  if (changesUnderNewHeadings(base, mine, theirs) || changesUnderNewHeadings(base, theirs, mine)) return undefined;
  const parts = diff3Merge(mine.split('\n'), base.split('\n'), theirs.split('\n')).map(
    ({ ok, conflict }) => ok ?? lineByLine(conflict),
  );
  return parts.includes(undefined) ? undefined : parts.flat().join('\n');
}

/** Makes in `text` the change that turned `from` into `to`. Undefined if `text` differs within `context` lines of it. */
export function replayChange(text: string, from: string, to: string, context: number): string | undefined {
  if (text === from) return to;
  const patch = structuredPatch('', '', from, to, '', '', { context, timeout: 500 });
  const patched = patch && applyPatch(text, patch);
  return patched === false ? undefined : patched;
}
