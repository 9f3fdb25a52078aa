import { Program } from '../../engine/evaluation/program.ts';
import { numeral, operation } from '../../kb/build-expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Expression, Rule, Type } from '../../kb/model.ts';
import { lookupIn } from '../../kb/sheets.ts';
import type { CaseCollector } from './case-collector.ts';
import { MAX_RULES_TO_MUTATE, withReplaced } from './thresholds.ts';

function otherThan(value: Expression, type: Type): Expression {
  if (type.kind === 'number') return operation('+', value, numeral('1'));
  return type.kind === 'boolean' ? operation('not', value) : { kind: 'none' };
}

/**
 * A rule of the whole case, such as a row of excesses, fires even when a list is empty, and then no result shows its value.
 * Gives facts on which a wrong value changes a result, unless a case already shows that or no short list does.
 */
export async function factsShowing(collector: CaseCollector, rule: Rule): Promise<JsonObject | undefined> {
  const { program, expected, kb } = collector;
  if (!kb.blocks || rule.block || kb.rules.length > MAX_RULES_TO_MUTATE || lookupIn(rule)) return undefined;
  const changes = rule.conclusions.flatMap(({ variable, value }) => {
    const { adds, variable: declared } = program.variable(variable);
    return adds || expected.includes(variable) ? [] : [[value, otherThan({ ...value }, declared.type)] as const];
  });
  if (changes.length === 0) return undefined;
  const mutant = new Program(withReplaced(program.kb, [rule], new Map(changes)));
  const shows = (facts: JsonObject) => collector.detects(mutant, facts, expected);
  if (collector.factsOfCases.some(shows)) return undefined;
  return collector.findShortFacts(collector.tellsApart(mutant, expected), shows);
}
