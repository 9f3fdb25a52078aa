import { Decision } from './decision.ts';
import type { SettledValue } from './evaluation/run.ts';

/** What a decision reports for its items. For a list with no output, it is the fields that the whole case's rules read. */
export function itemResultsOf(decision: Decision): SettledValue[] {
  const run = Decision.runOf(decision);
  const { kb, dependencies } = run.program;
  if (!kb.blocks) return [];
  const asked = Decision.valuesOf(decision).filter(({ item }) => item);
  const reported = new Set(asked.map(({ target }) => target.list));
  const read = new Set(
    kb.rules.flatMap((rule) =>
      dependencies.blocks.of(rule) ? [] : dependencies.readsOf(rule).map(({ name }) => name),
    ),
  );
  const others = run.allValues().filter(({ target }) => !reported.has(target.list) && read.has(target.variable.name));
  // An amount says more than the yes or no that picks the items.
  const isYesOrNo = ({ target }: SettledValue) => Number(target.variable.type.kind === 'boolean');
  return [...asked, ...others.sort((a, b) => isYesOrNo(a) - isYesOrNo(b))].filter(
    ({ item }) => item && !item.group.gap,
  );
}
