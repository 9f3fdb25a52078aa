import type { Program } from '../../engine/evaluation/program.ts';
import { Blocks } from '../../kb/blocks.ts';
import { either, numeral, operation, truth } from '../../kb/build-expressions.ts';
import { formOf } from '../../kb/built-ins.ts';
import { includesLimit, isUpperLimit, limitsIn, OPPOSITE, type Ordering } from '../../kb/comparisons.ts';
import { allParts, concludedBy, conjunctsOf, expressionsOf, isTooEarly, operands } from '../../kb/expressions.ts';
import type { Block, CompiledKb, Expression, Formula, Rule } from '../../kb/model.ts';
import { groupBy, pushTo } from '../../util/collections.ts';
import { withDependencies } from '../encoding/dependents.ts';
import type { Scalar } from '../encoding/symbolic.ts';
import { Exact } from '../solver/terms.ts';

/** One side of one limit in a comparison such as `<` or `between`. */
export interface Edge {
  owner: Rule | Formula;
  test: Expression;
  value: Expression;
  limit: Expression;
  /** This side of the limit, as the comparison that holds there. */
  side: Ordering;
  /** Whether the test's own comparison holds on this side. */
  passes: boolean;
  /** The other places that have this test, since it comes from a block's `where` or from a table's dates. */
  copies: { owner: Rule | Block; test: Expression }[];
  /** For the first day of a dated value: the test that ends the value before it. */
  counterpart?: { owner: Rule; test: Expression } | undefined;
}

function edgesOf(owner: Rule | Formula, test: Expression): Edge[] {
  return limitsIn(test).flatMap((limitTest) => {
    const [value, limit] = operands(limitTest);
    return [
      { owner, test, value, limit, side: limitTest.op, passes: true, copies: [] },
      { owner, test, value, limit, side: OPPOSITE[limitTest.op], passes: false, copies: [] },
    ];
  });
}

export const isRule = (owner: Rule | Formula): owner is Rule => 'conclusions' in owner;

const edgesAmong = (owner: Rule | Formula, expressions: readonly Expression[]): Edge[] =>
  allParts(expressions).flatMap((part) => edgesOf(owner, part));

/** The edges of the first of these, each with its like in the others. */
function sharedEdges(owner: Rule, own: Expression[], others: { owner: Rule | Block; tests: Expression[] }[]): Edge[] {
  const parts = allParts(own);
  const copies = others.map((other) => ({ owner: other.owner, parts: allParts(other.tests) }));
  return edgesAmong(owner, own).map((edge) => ({
    ...edge,
    copies: copies.map((copy) => ({ owner: copy.owner, test: copy.parts[parts.indexOf(edge.test)] as Expression })),
  }));
}

/** The edges of each rule and function. A block's `where`, a table's dates and each date of a dated value count once. */
export function edgesFinder(kb: CompiledKb): (owner: Rule | Formula) => Edge[] {
  const blocks = new Blocks(kb.blocks);
  const concluding = kb.rules.filter((rule) => rule.conclusions.length > 0 && !isTooEarly(rule));
  const datesOf = (rule: Rule) =>
    rule.conditions.slice(blocks.filtersOn(rule).length).slice(0, Object.keys(rule.inForce ?? {}).length);
  const dated = groupBy(
    kb.rules.filter(({ inForce }) => inForce),
    (rule) => rule.table ?? (rule.kind === 'define' ? `${rule.block} ${concludedBy([rule])}` : rule),
  );
  const shared = new Map<Rule, Edge[]>();
  const share = (edges: Edge[]) => {
    for (const edge of edges) pushTo(shared, edge.owner as Rule, edge);
  };
  for (const block of blocks.all) {
    const isInside = (rule: Rule) => !!block.where && !!blocks.of(rule)?.chain.includes(block);
    const first = concluding.find(isInside);
    if (!first || !block.where) continue;
    const tests = conjunctsOf(block.where);
    const start = blocks.filtersOn(block).length;
    const testsOf = (rule: Rule) => rule.conditions.slice(start, start + tests.length);
    const inside = kb.rules.filter(isInside).map((owner) => ({ owner, tests: testsOf(owner) }));
    share(sharedEdges(first, testsOf(first), [{ owner: block.stored, tests }, ...inside]));
  }
  for (const rules of dated.values()) {
    const [first] = rules as [Rule];
    if (first.kind !== 'define') {
      const owner = rules.find(({ conclusions }) => conclusions.length > 0) ?? first;
      share(
        sharedEdges(
          owner,
          datesOf(owner),
          rules.map((row) => ({ owner: row, tests: datesOf(row) })),
        ),
      );
      continue;
    }
    for (const [at, rule] of rules.entries()) {
      const earlier = rules[at - 1];
      if (!earlier || !rule.inForce?.from) continue;
      const counterpart = { owner: earlier, test: datesOf(earlier).at(-1) as Expression };
      // No case can expect the failure that a date before the first gives.
      const edges = edgesOf(rule, datesOf(rule)[0] as Expression).filter(
        ({ passes }) => passes || !isTooEarly(earlier),
      );
      share(edges.map((edge) => ({ ...edge, counterpart })));
    }
  }
  return (owner) => {
    if (!isRule(owner)) return edgesAmong(owner, [owner.body]);
    const own = [...blocks.ownConditionsOf(owner), ...owner.conclusions.map(({ value }) => value)];
    return [...(shared.get(owner) ?? []), ...edgesAmong(owner, own)];
  };
}

/** A cent, or the last decimal place of a limit that has more than two. */
export const smallestStep = (limit: Expression): string =>
  new Exact(10).pow(-Math.max(2, limit.kind === 'number' ? new Exact(limit.value).decimalPlaces() : 0)).toFixed();

/** Whether both sides of a test in a block rest on no other item, so that a longer list brings them no closer. */
export function isOfOneItem(program: Program, { owner, value, limit }: Edge): boolean {
  const { dependencies } = program;
  const block = isRule(owner) ? dependencies.blocks.of(owner) : undefined;
  const read = dependencies.items?.readsIn([value, limit], block).map(({ name }) => name) ?? [];
  const rules = [...withDependencies(program, read)].flatMap((name) => dependencies.rulesFor.get(name) ?? []);
  const mayReadOthers = (part: Expression) =>
    part.kind === 'call' && (dependencies.functions.has(part.name) || formOf(part).kind !== 'values');
  return (
    !rules.some((rule) => rule.block && concludedBy([rule]).some((name) => program.variable(name).adds)) &&
    !allParts([value, limit, ...rules.flatMap(expressionsOf)]).some(mayReadOthers)
  );
}

/** Conditions that put the value on this side of the limit: the closest first, and then further and further away. */
export function conditionsNear({ value, limit, side }: Edge, { kind, term }: Scalar): Expression[] {
  const op = isUpperLimit(side) ? '-' : '+';
  const away = (distance: string): Expression => {
    const amount = numeral(distance);
    return kind === 'number'
      ? operation(op, limit, amount)
      : { kind: 'shift', op, moment: limit, amount, unit: kind === 'date' ? 'days' : 'hours' };
  };
  const step = kind === 'number' && term.sort === 'Real' ? smallestStep(limit) : '1';
  const onSide = operation(side, value, limit);
  const within = (distance: string) =>
    operation('and', onSide, operation(op === '-' ? '>=' : '<=', value, away(distance)));
  return [
    operation('=', value, includesLimit(side) ? limit : away(step)),
    ...[...new Set([step, '1'])].map(within),
    onSide,
  ];
}

/** Above this many rules, facts are chosen without checking that a result depends on them. */
export const MAX_RULES_TO_MUTATE = 200;

/** The rules with other expressions in the place of these, which stand in `owners`. */
export function withReplaced(
  kb: CompiledKb,
  owners: readonly object[],
  replacements: ReadonlyMap<unknown, Expression>,
): CompiledKb {
  const changed = new Set(owners);
  const copied = <T extends object>(all: T[]): T[] =>
    all.map((each) =>
      changed.has(each) ? JSON.parse(JSON.stringify(each, (_, part) => replacements.get(part) ?? part)) : each,
    );
  return {
    ...kb,
    rules: copied(kb.rules),
    functions: copied(kb.functions),
    ...(kb.blocks && { blocks: copied(kb.blocks) }),
  };
}

/** A mutant of the rules: where `place` holds, the edge's test gives the opposite result. */
export function mutated(kb: CompiledKb, edge: Edge, place: Expression): CompiledKb {
  const { test, limit, passes, copies, counterpart } = edge;
  // The other end of a `between` still applies.
  const otherLimit = limitsIn(test).find(({ args }) => args[1] !== limit) ?? truth(true);
  const mutation = either(place, passes ? truth(false) : otherLimit, { ...test });
  const replacements = new Map([edge, ...copies].map((each) => [each.test, mutation]));
  // The neighbouring value then takes over, so a case shows the mistake only where the two values make a difference.
  if (counterpart) replacements.set(counterpart.test, either(place, truth(passes), { ...counterpart.test }));
  const owners = [edge, ...copies, ...(counterpart ? [counterpart] : [])].map(({ owner }) => owner);
  return withReplaced(kb, owners, replacements);
}
