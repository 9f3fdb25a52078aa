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

export function coverageInWords({ cases, rules, sides }: Generated): string {
  const [fire, stand] = cases.length === 1 ? ['fires', 'stands'] : ['fire', 'stand'];
  const beside =
    sides.total > 0 ? `, and ${stand} on ${sides.covered} of the ${sides.total} sides of their thresholds` : '';
  return `${counted(cases.length, 'case')} ${fire} ${rules.covered} of ${counted(rules.total, 'rule')}${beside}.`;
}
