/** Says what a change of the rules does to a data file, in the same words in the studio and on the command line. */
import { notDecidedForFacts } from '../../bulk/statuses.ts';
import { withCommas } from '../../kb/limits.ts';
import { firstFew, listed } from '../../util/wording.ts';
import type { Difference } from './difference.ts';
import type { Impact, Ungrouped } from './impact.ts';
import { type NamedRow, ownNameOf } from './impact-rows.ts';

/** What a data file's cases are called: each row is one, unless they are grouped. */
export const unitOf = ({ cases }: Impact): string => (cases === undefined ? 'row' : 'case');

const some = (count: number, impact: Impact) => `${withCommas(count)} ${unitOf(impact)}${count === 1 ? '' : 's'}`;

function whichRows(first: NamedRow[], count: number): string {
  const names = first.map((each) => `row ${each.row}${ownNameOf(each) && ` (${ownNameOf(each)})`}`);
  return listed(count > first.length ? [...names, `${withCommas(count - first.length)} more`] : names);
}

/** It has no full stop. A count of 0 would be read as "nobody is affected", so it is given only if that is known. */
export function headlineOn(name: string, impact: Impact): string {
  const { rows, cases = rows, changed, undecided, badCaseCount, leftOut } = impact;
  const [unit, unknown, all] = [unitOf(impact), undecided + badCaseCount, cases + badCaseCount];
  if (all === 0) return leftOut ? `No ${unit} in ${name} meets the condition` : `There are no rows in ${name}`;
  if (changed > 0 || unknown === 0)
    return `${withCommas(changed)} of ${some(cases, impact)} in ${name} ${cases === 1 && changed === 1 ? 'changes' : 'change'}`;
  const part = unknown === all ? 'none could' : `${withCommas(unknown)} of ${withCommas(all)} could not`;
  return `It is not known whether any ${unit} in ${name} changes, as ${part} be decided in full`;
}

/** What the counts of changes do not say: the refused facts among them, and what could not be compared. */
export function remarksOn(impact: Impact): string[] {
  const { rows, cases = rows, changed, refused, leftOut, undecided, badCaseCount, outputs } = impact;
  const open = outputs.flatMap(({ label, undecided }) => (undecided > 0 ? label : []));
  const alike = cases - undecided;
  const remarks = [
    changed === 0 &&
      undecided + badCaseCount > 0 &&
      alike > 0 &&
      `Nothing changes in the ${some(alike, impact)} that could be decided.`,
    undecided > 0 &&
      `In ${some(undecided, impact)} a change might not show, as neither version decides ${firstFew(open, 5, 'or')}: ${whichRows(impact.undecidedRows, undecided)}.`,
    badCaseCount > 0 && `${notDecidedForFacts(badCaseCount, unitOf(impact))}.`,
    refused.after && `The new version refuses the facts of ${some(refused.after, impact)}, which the old one took.`,
    refused.before && `The new version takes the facts of ${some(refused.before, impact)}, which the old one refused.`,
    leftOut && `The condition leaves out ${some(leftOut, impact)}.`,
  ];
  return remarks.flatMap((remark) => remark || []);
}

/** How many of the rows that change are in the group of a difference. Undefined unless they were counted. */
export function rowsInGroup({ variable, when }: Difference, impact: Impact | undefined): string | undefined {
  const group = impact?.groups?.find((each) => each.variable === variable && each.when === when);
  return (
    impact &&
    group &&
    `${withCommas(group.changed)} of the ${some(impact.changed, impact)} that ${impact.changed === 1 ? 'changes' : 'change'}`
  );
}

/** What is said of one row, and of several. */
const UNGROUPED: Record<Ungrouped, [string, string]> = {
  outside: ['is outside every group', 'are outside every group'],
  lacksFacts: ['lacks facts, so it cannot be placed in a group', 'lack facts, so they cannot be placed in a group'],
  refused: ['is in no group, as one version refuses its facts', 'are in no group, as one version refuses their facts'],
  currency: ['changes only in its currency', 'change only in their currency'],
};

/** A sentence for each reason why rows that change are in no group. */
export function rowsInNoGroup(impact: Impact | undefined): string | undefined {
  if (!impact?.inNoGroup) return undefined;
  return Object.entries(impact.ungrouped ?? {})
    .map(([reason, { count, rows }], at) => {
      const opening = at === 0 ? `Of the ${unitOf(impact)}s that change,` : 'Another';
      return `${opening} ${withCommas(count)} ${UNGROUPED[reason as Ungrouped][count === 1 ? 0 : 1]}: ${whichRows(rows, count)}.`;
    })
    .join(' ');
}
