import type { Case } from '../../cases/case.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { entry } from '../../kb/json.ts';
import { type CompiledKb, TODAY } from '../../kb/model.ts';
import { printValue } from '../../kb/print.ts';
import { counted } from '../../util/wording.ts';
import type { Generated, GeneratedCase } from './generated.ts';

/** The cases whose facts are not among those that are there already. */
export function newAmong(
  existing: readonly Case[],
  cases: readonly GeneratedCase[],
  { inputs }: CompiledKb,
): GeneratedCase[] {
  const keyOf = ({ facts, today }: Pick<Case, 'facts' | 'today'>) =>
    JSON.stringify(
      inputs.map(({ name, type }) => printValue(valueOfFact(type, name === TODAY ? today : entry(facts, name)))),
    );
  const known = new Set(existing.map(keyOf));
  return cases.filter((each) => !known.has(keyOf(each)));
}

export function coverageInWords({ cases, rules, sides, branches }: Generated): string {
  const s = cases.length === 1 ? 's' : '';
  const deeds = [
    `fire${s} ${rules.covered} of ${counted(rules.total, 'rule')}`,
    ...(branches.total > 0 ? [`take${s} ${branches.covered} of the ${branches.total} branches of functions`] : []),
    ...(sides.total > 0 ? [`stand${s} on ${sides.covered} of the ${sides.total} sides of their thresholds`] : []),
  ];
  const last = deeds.length > 1 ? `, and ${deeds.pop()}` : '';
  return `${counted(cases.length, 'case')} ${deeds.join(', ')}${last}.`;
}
