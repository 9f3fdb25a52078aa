/** Finds the facts that a broken `require` is about, down to the items that break it. */

import { Program } from '../../../src/engine/evaluation/program.ts';
import type { BrokenRequirement } from '../../../src/engine/evaluation/requirements.ts';
import type { Facts } from '../../../src/engine/facts/facts.ts';
import { operation } from '../../../src/kb/build-expressions.ts';
import { isOperation, operands, partsOf, pathOf } from '../../../src/kb/expressions.ts';
import type { CompiledKb, Expression, ExpressionOf, Place } from '../../../src/kb/model.ts';
import { Failure, type RuntimeValue } from '../../../src/kb/values.ts';

/** `facts` and `assumed` are paths. */
export interface Unmet extends Pick<BrokenRequirement, 'assumed' | 'failure'> {
  title: string;
  place: Place;
  facts: string[];
}

/** The path of the item that each loop is at, by the loop's name for it. */
type Items = ReadonlyMap<string, string>;

type Loop = ExpressionOf<'each'>;

function pathTo(part: Expression, items: Items): string | undefined {
  const [local = '', ...fields] = pathOf(part, 'local') ?? [];
  return items.has(local) ? [items.get(local), ...fields].join('.') : pathOf(part)?.join('.');
}

function pathsIn(part: Expression, items: Items): string[] {
  const path = pathTo(part, items);
  return path ? [path] : partsOf(part).flatMap((inner) => pathsIn(inner, items));
}

const not = (test: Expression): Expression => operation('not', test);

/** Takes `all(…)` and `not any(…)` apart into their loops, from the outermost, and the test that each item must pass. */
function unrolled(test: Expression, kb: CompiledKb): { loops: Loop[]; test: Expression } {
  const [call, name] = isOperation(test, 'not') ? [operands(test)[0], 'any'] : [test, 'all'];
  const isBuiltIn = call.kind === 'call' && call.name === name && !kb.functions.some((own) => own.name === name);
  const [loop] = isBuiltIn ? call.args : [];
  if (loop?.kind !== 'each' || !(pathOf(loop.list) ?? pathOf(loop.list, 'local'))) return { loops: [], test };
  const inner = unrolled(name === 'all' ? loop.value : not(loop.value), kb);
  return { loops: [loop, ...inner.loops], test: inner.test };
}

/** `verdicts` has a level of lists for each loop. */
function failing(verdicts: RuntimeValue, [loop, ...inner]: Loop[], items: Items): Items[] {
  if (!loop) return verdicts === false || verdicts === null || verdicts instanceof Failure ? [items] : [];
  const list = pathTo(loop.list, items);
  return (Array.isArray(verdicts) ? verdicts : []).flatMap((verdict, at) =>
    failing(verdict, inner, new Map(items).set(loop.item, `${list}[${at + 1}]`)),
  );
}

export function unmetRequirements(kb: CompiledKb, facts: Facts, broken: readonly BrokenRequirement[]): Unmet[] {
  const { dependencies, evaluator, facts: reader } = new Program({ ...kb, requirements: [] });
  const slots = reader.read(facts, undefined).values;
  return broken.map(({ requirement: { title = '', place, condition }, assumed, failure }) => {
    const { loops, test } = unrolled(condition, kb);
    // An item that a `where` leaves out passes, and so keeps its place.
    const filters = loops.flatMap(({ where }) => (where ? not(where) : []));
    const passes = filters.length > 0 ? operation('or', ...filters, test) : test;
    const verdicts = loops.reduceRight(
      (value, { item, list }): Expression => ({ kind: 'each', item, list, value }),
      passes,
    );
    evaluator.steps.begin(slots);
    const culprits = failing(evaluator.prepare(verdicts, { owner: title, place })(slots), loops, new Map());
    const inFunctions = dependencies.calledBy([condition]).flatMap(({ body }) => pathsIn(body, new Map()));
    const read =
      culprits.length > 0 ? culprits.flatMap((items) => pathsIn(test, items)) : pathsIn(condition, new Map());
    return { title, place, facts: [...new Set([...read, ...inFunctions])], assumed, failure };
  });
}
