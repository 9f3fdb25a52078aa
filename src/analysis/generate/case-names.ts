import type { Case } from '../../cases/case.ts';
import { shortened } from '../../data/values/cell-text.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { entry, writeJson } from '../../kb/json.ts';
import { capitalised } from '../../util/wording.ts';
import { replay, valuesKey } from '../examples/replay.ts';
import { whenClause } from '../examples/words.ts';
import { factsOf, type SlipAnalysis } from '../strength/slip-analysis.ts';
import type { Slip, Statement } from '../strength/slips.ts';

/** What a case was made for. */
export type Purpose = Partial<Pick<Slip, 'kind' | 'situation'>> & {
  statement: Pick<Statement, 'label' | 'rule' | 'isFunction'>;
};

const MAX_LENGTH = 120;

/** A case bears a rule's name only if it fails without that rule. */
function guardsIt(analysis: SlipAnalysis, testCase: Case, { statement }: Purpose): boolean {
  const removal = analysis.slips.removalOf(statement);
  if (removal) return analysis.guards.notices(testCase, removal);
  if (!statement.rule) return !!statement.isFunction;
  const [run, without] = [undefined, statement.rule].map(
    (rule) => replay(analysis.program, factsOf(testCase), undefined, rule) as Run,
  );
  return analysis.expected.some((name) => valuesKey(run as Run, name) !== valuesKey(without as Run, name));
}

function unusualFacts({ kb, typical }: SlipAnalysis, { facts }: Case): string {
  const unusual = Object.entries(facts).filter(([name, value]) => writeJson(value) !== writeJson(entry(typical, name)));
  return unusual.length > 0 ? whenClause(kb.inputs, Object.fromEntries(unusual)) : 'an ordinary case';
}

/**
 * Gives names such as "Refuse a low salary: Salary just below 2,000", each different from those that are `taken`.
 * The first of the purposes is the one that the case was made for.
 */
export function caseNamer(analysis: SlipAnalysis, taken: Set<string>): (testCase: Case, purposes: Purpose[]) => string {
  return (testCase, purposes) => {
    const [first] = purposes as [Purpose];
    const removals = purposes.filter(({ kind }) => kind === 'removed');
    const named = [first, ...removals].find((purpose) => guardsIt(analysis, testCase, purpose));
    const situation =
      first.situation ??
      purposes.find(({ kind, statement }) => kind === 'limit' && statement === first.statement)?.situation;
    const parts = [named?.statement.label, (named === first || first.kind !== 'figure') && situation].filter(Boolean);
    const title = capitalised(shortened(parts.join(': ') || unusualFacts(analysis, testCase), MAX_LENGTH));
    let name = title;
    for (let count = 2; taken.has(name); count++) name = `${title} (${count})`;
    taken.add(name);
    return name;
  };
}
