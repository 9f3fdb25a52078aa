import type { Program } from '../../engine/evaluation/program.ts';
import { withValueAt } from '../../engine/facts/fact-paths.ts';
import { readComparison } from '../../kb/comparisons.ts';
import { allParts, conjunctsOf } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Rule } from '../../kb/model.ts';
import { toJson } from '../../kb/values.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { partsOfFacts } from '../examples/fact-parts.ts';

/**
 * Changes these facts so that a rule may apply: a fact behind each of its tests gets the value that is tested for.
 * That suits the rows of a table whose key is tidied first, as by `upper(trim(postcode))`.
 */
export function guessFor(program: Program, rule: Rule, facts: JsonObject): JsonObject {
  const parts = partsOfFacts(program.kb.inputs, facts);
  return rule.conditions.flatMap(conjunctsOf).reduce((guess, test) => {
    const { subject, op, constants, values, isNegated } = readComparison(test);
    const [value] = values;
    if (isNegated || op === 'holds' || value === undefined) return guess;
    const inputs = withDependencies(program, [...program.dependencies.readBy([subject])]);
    const names = allParts([subject]).flatMap((part) => (part.kind === 'field' ? part.name : []));
    const alike = parts.filter(({ type }) => type.kind === constants[0]?.kind);
    const fact =
      alike.find(({ steps }) => names.includes(steps.at(-1) as string)) ??
      alike.find(({ steps, type }) => inputs.has(steps[0] as string) && !('choices' in type)) ??
      alike.find(({ steps }) => inputs.has(steps[0] as string));
    return fact ? (withValueAt(guess, fact.steps, toJson(value)) as JsonObject) : guess;
  }, facts);
}
