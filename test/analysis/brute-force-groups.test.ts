import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Condition } from '../../src/analysis/diff/condition.ts';
import { diff } from '../../src/analysis/diff/diff.ts';
import { verify } from '../../src/analysis/verify/verify.ts';
import { Decision } from '../../src/engine/decision.ts';
import { compile } from '../../src/index.ts';
import { FactError } from '../../src/kb/errors.ts';
import { toJson } from '../../src/kb/values.ts';
import { unlessThrown } from '../../src/util/catching.ts';
import { PATIENCE } from '../properties/generators.ts';
import { ALL_FACTS, check, LIMITS, smallKbs, smallSketches, tableSketches } from './small-world.ts';

/** The same rules with one figure or one comparison changed, if they are still sound. */
function edited({ source }, at) {
  const spots = [...source.matchAll(/(?<=[-+<>=|,] )\d(?![\d.])|(?<= )[<>]=?(?= )/g)];
  const { 0: old, index } = spots[at % spots.length] ?? {};
  const other = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' }[old] ?? Number(old) + 1;
  const text = old && source.slice(0, index) + other + source.slice(index + old.length);
  const { kb } = text ? compile(text) : {};
  return kb && { source: text, kb, json: kb.toJSON() };
}

const decided = ({ kb }, facts, variable) => unlessThrown(FactError, () => kb.decide(facts, { goal: { variable } }));

/** The outcome of a variable, for the case or for each item. Undefined if the facts are refused. */
function outcomesOf(world, facts, variable) {
  const decision = decided(world, facts, variable);
  const values = decision && Decision.runOf(decision).valuesOf(variable);
  return values?.map(({ settlement: { status, value } }) =>
    JSON.stringify(status === 'decided' ? toJson(value) : status),
  );
}

const numberIn = (outcome) => Number(JSON.parse(outcome).$decimal ?? outcome);

/** Reads a `when` as a line added to the rules, so that it owes nothing to the code under test. */
function testOf(world, when) {
  const { kb, diagnostics } = compile(`${world.source}\ndefine is_in_group = ${when}\n`);
  expect(kb, `${when}\n${JSON.stringify(diagnostics)}`).toBeTruthy();
  return (facts) => decided({ kb }, facts, 'is_in_group')?.values.is_in_group === true;
}

async function checkChanges(before, after, allFacts, options, tally) {
  const kbs = { before: before.json, after: after.json };
  const { differences, complete, limits } = await diff(kbs, { ...LIMITS, ...options });
  const isCompared = options.where ? testOf(after, options.where) : () => true;
  const outputs = after.json.variables.flatMap(({ name, output }) => (output ? name : []));
  const groups = differences.flatMap((each) => (each.when ? { ...each, holds: testOf(after, each.when) } : []));
  const mayChange = new Map(limits.map(({ variable, when }) => [variable, testOf(after, when)]));
  const message = `${before.source}\n${after.source}\n${JSON.stringify([options, differences.map(({ when }) => when)])}`;
  for (const { when, facts, holds } of groups)
    expect(holds(facts) && new Condition(when, kbs).isMetBy(facts), message).toBe(true);
  for (const difference of differences) expect(difference.message.startsWith('For example, ')).toBe(!difference.when);
  for (const facts of differences.length > 0 ? allFacts : []) {
    const inside = groups.filter(({ holds }) => holds(facts));
    for (const variable of outputs) {
      const [was, now] = [before, after].map((world) => outcomesOf(world, facts, variable));
      const own = inside.filter((group) => group.variable === variable);
      const changes = String(was) !== String(now);
      const about = () => `${message}\n${variable} ${JSON.stringify(facts)}`;
      if (!was || !now) continue;
      if (complete && changes && own.length === 0 && isCompared(facts)) expect.fail(`In no group: ${about()}`);
      if (changes && isCompared(facts) && mayChange.get(variable)?.(facts) === false)
        expect.fail(`Past the limit: ${about()}`);
      for (const { throughout, direction, status, ...values } of own) {
        const said = (side) => JSON.stringify(status[side] === 'decided' ? values[side] : status[side]);
        const isAsSaid = (old, at) =>
          old !== now[at] &&
          (!throughout.before || old === said('before')) &&
          (!throughout.after || now[at] === said('after')) &&
          (!direction || numberIn(now[at]) > numberIn(old) === (direction === 'up'));
        if (!was.some(isAsSaid)) expect.fail(`Not as said: ${about()}`);
      }
    }
  }
  tally.groups += groups.length;
  tally.examples += differences.length - groups.length;
  tally.complete += Number(complete && groups.length > 0);
}

async function checkFaults(world, allFacts, options, tally) {
  const { findings } = await verify(world.json, { ...LIMITS, ...options });
  for (const { kind, variable, others = [], ...first } of findings.filter(({ kind }) => /gap|conflict/.test(kind))) {
    for (const { when, facts: example } of [first, ...others]) {
      tally[when ? kind : 'examples']++;
      if (!when) continue;
      const holds = testOf(world, when);
      expect(holds(example), `${world.source}\n${when}`).toBe(true);
      const status = JSON.stringify(kind === 'gap' ? 'none' : kind);
      const without = allFacts.find((facts) => holds(facts) && !outcomesOf(world, facts, variable).includes(status));
      expect(without, `${world.source}\n${kind} in ${variable} when ${when}`).toBeUndefined();
    }
  }
}

const SMALL = smallKbs(fc.oneof(smallSketches, smallSketches, tableSketches));

const oneOf = (...options) => fc.noBias(fc.constantFrom(...options));
const itemTest = oneOf(
  'line.n > 1',
  'line.n < 2 and line.k',
  'line.n >= 1 and p',
  'line.k or line.n > 2',
  'line.n = 1',
);
const amount = oneOf('2', 'line.n * 2', 'line.n - 1', 'min(line.n, 2)', '1 / line.n', 'position(line) + 1');
const result = oneOf(
  'sum(line.a for line in lines)',
  'min(sum(line.a for line in lines), 3)',
  'count(line for line in lines where line.a > 1)',
  'any(line.a > 1 for line in lines)',
  'if any(line.n > 2 for line in lines) then 0 else sum(line.n * 2 for line in lines)',
  'sum(line.a for line in lines) - sum(line.n + 1 for line in lines where line.k)',
  'max(line.a for line in lines)',
  'item(lines, 2).a',
  'sum(line.a for line in lines where any(other.n > line.n + 1 for other in lines))',
);

/** Rules for items and their totals, where what the solver proves of one item must hold for all. */
const ITEMS = fc
  .tuple(itemTest, amount, itemTest, amount, result, oneOf('', 'default line.a = 0', 'default line.a = 0'))
  .map(([test, value, other, otherValue, total, fallback]) => {
    const source = `record Line
  n: whole number from 0 to 3
  k: boolean
input p: boolean
input lines: list of Line
output total: optional ${total.startsWith('any') ? 'boolean' : 'number'}
for each line in lines
  output line.a: number
  ${test} -> line.a = ${value}
  ${fallback || `${other} -> line.a = ${otherValue}`}
define total = ${total}
`;
    const { kb } = compile(source);
    return { source, kb, json: kb.toJSON() };
  });

const LINE = fc.record({ n: fc.nat(3), k: fc.boolean() });
const LISTS = fc.sample(fc.noBias(fc.record({ p: fc.boolean(), lines: fc.array(LINE, { maxLength: 5 }) })), {
  seed: 1,
  numRuns: 250,
});

test(
  'everyone in a group changes as it says, and complete groups leave nobody out',
  async () => {
    const tally = { groups: 0, examples: 0, complete: 0 };
    await check(20, SMALL, fc.nat(200), fc.constantFrom(undefined, undefined, 'x > 0'), async (before, at, where) => {
      const after = edited(before, at);
      fc.pre(!!after);
      await checkChanges(before, after, ALL_FACTS, { where }, tally);
    });
    expect(tally.complete).toBeGreaterThan(0);
    expect(tally.groups).toBeGreaterThan(4 * tally.examples);
  },
  PATIENCE,
);

test(
  'so it is for items, in lists longer than the solver follows',
  async () => {
    const tally = { groups: 0, examples: 0, complete: 0 };
    await check(8, ITEMS, fc.noBias(fc.nat(200)), oneOf(1, 2), async (before, at, items) => {
      const after = edited(before, at);
      fc.pre(!!after);
      await checkChanges(before, after, LISTS, { items }, tally);
    });
    expect(tally.groups).toBeGreaterThan(0);
  },
  PATIENCE,
);

test(
  'everyone in the group of a gap or a conflict has it',
  async () => {
    const tally = { gap: 0, conflict: 0, examples: 0 };
    await check(8, SMALL, (world) => checkFaults(world, ALL_FACTS, {}, tally));
    await check(3, ITEMS, (world) => checkFaults(world, LISTS, { items: 2 }, tally));
    expect(Math.min(tally.gap, tally.conflict)).toBeGreaterThan(tally.examples);
  },
  PATIENCE,
);
