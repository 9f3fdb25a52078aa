import fc from 'fast-check';
import { expect, test } from 'vitest';

import { diff } from '../../src/analysis/diff/diff.ts';
import { generate } from '../../src/analysis/generate/generate.ts';
import { possibleOutcomes } from '../../src/analysis/search/possible-outcomes.ts';
import { suggest } from '../../src/analysis/search/suggest.ts';
import { verify } from '../../src/analysis/verify/verify.ts';
import { CaseRunner } from '../../src/cases/runner.ts';
import { PATIENCE } from '../properties/generators.ts';
import { changesBetween, factsAdded, firedIn, leastAmong, sorted, truthAbout } from './enumeration.ts';
import {
  ALL_FACTS,
  check,
  compiled,
  LIMITS,
  PARTIAL_FACTS,
  seen,
  smallKbs,
  smallSketches,
  tableSketches,
} from './small-world.ts';

const outputsOf = ({ kb }) => kb.outputs.map(({ name }) => name);

test.each([
  ['rules of every kind', smallSketches, 15],
  ['flat tables', tableSketches, 60],
])(
  'verify finds just what trying all facts finds, in %s',
  async (_, sketches, runs) => {
    const kinds = new Set();
    await check(runs, smallKbs(sketches), async ({ kb, json, source }) => {
      const { findings, proved } = await verify(json, LIMITS);
      const truth = truthAbout(json, ALL_FACTS);
      const of = (kind) => findings.filter((finding) => finding.kind === kind);
      expect(of('inconclusive'), source).toEqual([]);
      expect(sorted(of('conflict').map(({ variable }) => variable)), source).toEqual(truth.conflicts);
      expect(sorted(of('gap').map(({ variable }) => variable)), source).toEqual(truth.gaps);
      expect(sorted(of('dead-rule').flatMap(({ rules }) => rules)), source).toEqual(truth.dead);
      expect(sorted(of('redundant-rule').flatMap(({ rules }) => rules)), source).toEqual(truth.redundant);
      const failing = sorted(of('failure').flatMap(({ rules }) => rules));
      // Where two rules of a ring fail together, which one the engine names depends on how support spreads.
      const ringAsOne = (ids) => sorted(ids.map((id) => id.replace(/^ring_\d$/, 'ring')));
      expect(ringAsOne(failing), source).toEqual(ringAsOne(truth.failing));
      expect(proved).toBe(findings.length === 0);
      for (const { kind, variable, facts } of findings) {
        kinds.add(kind);
        const status = { conflict: 'conflict', gap: 'none', failure: 'failed' }[kind];
        if (status) expect(kb.decide(facts, { goal: { variable } }).outcomes[variable].status, source).toBe(status);
      }
    });
    expect([...kinds].sort()).toEqual(['conflict', 'dead-rule', 'failure', 'gap', 'redundant-rule']);
  },
  PATIENCE,
);

/** Drops a statement, or changes one number or comparison, or only turns the statements round. */
function edited(sketch, [how, where]) {
  const { statements } = sketch;
  if (how === 0) return { ...sketch, statements: statements.toSpliced(where % statements.length, 1) };
  if (how === 1) return { ...sketch, statements: statements.toReversed() };
  const text = JSON.stringify(statements);
  const spots = [...text.matchAll(/(?<="value":)-?\d(?!\.)|(?<="op":")[<>]=?/g)];
  const { 0: old = '', index = 0 } = spots[where % spots.length] ?? {};
  const other = { '': '', '<': '<=', '<=': '<', '>': '>=', '>=': '>' }[old] ?? Number(old) + 1;
  return { ...sketch, statements: JSON.parse(text.slice(0, index) + other + text.slice(index + old.length)) };
}

test(
  'diff names just the outputs that some facts change',
  async () => {
    const verdicts = new Set();
    await check(
      50,
      smallKbs(fc.oneof(smallSketches, smallSketches, tableSketches)),
      fc.tuple(fc.nat(4), fc.nat(200)),
      async (before, edit) => {
        const after = compiled(edited(before.sketch, edit));
        fc.pre(after !== undefined);
        const sources = `${before.source}\n${after.source}`;
        const { same, differences, inconclusive } = await diff({ before: before.json, after: after.json }, LIMITS);
        const decisions = ALL_FACTS.map((facts) => [before.kb.decide(facts), after.kb.decide(facts)]);
        const changing = outputsOf(before).filter((name) =>
          decisions.some(([a, b]) => seen(a, name) !== seen(b, name)),
        );
        expect(inconclusive, sources).toEqual([]);
        expect(sorted(differences.map(({ variable }) => variable)), sources).toEqual(sorted(changing));
        expect(same).toBe(changing.length === 0);
        for (const { variable, facts, ...difference } of differences) {
          const [a, b] = [before.kb.decide(facts), after.kb.decide(facts)];
          expect(seen(a, variable)).not.toBe(seen(b, variable));
          expect([difference.before, difference.after]).toEqual([
            a.values[variable] ?? null,
            b.values[variable] ?? null,
          ]);
        }
        verdicts.add(same);
      },
    );
    expect(verdicts).toEqual(new Set([true, false]));
  },
  PATIENCE,
);

/** A value that the output has for some facts, and a test of whether facts confirm it. */
function hypothesis(small, roll) {
  const names = outputsOf(small);
  const variable = names[roll % names.length];
  const value = small.kb.decide(ALL_FACTS[roll % ALL_FACTS.length]).values[variable] ?? null;
  const goal = { variable, value };
  return { goal, confirms: (facts) => small.kb.decide(facts, { goal }).message === 'PASSED' };
}

const setsIn = (options) => options.map(({ steps }) => sorted(steps.map(({ fact }) => fact)).join());

function expectLeast(options, ways, message) {
  const least = leastAmong(ways.map(({ names }) => names));
  expect(
    least.map((names) => names.join()),
    message,
  ).toEqual(expect.arrayContaining(setsIn(options)));
  expect(
    options.map(({ steps }) => steps.length),
    message,
  ).toEqual(least.map(({ length }) => length).slice(0, 10));
}

const SPARSE_FACTS = PARTIAL_FACTS.filter((facts) => Object.keys(facts).length <= 2);

test(
  'suggest gives just the smallest sets of further facts',
  async () => {
    const counts = new Set();
    await check(
      60,
      smallKbs(),
      fc.constantFrom(...SPARSE_FACTS),
      fc.noBias(fc.nat(9999)),
      async (small, given, roll) => {
        const { goal, confirms } = hypothesis(small, roll);
        const { options, impossible } = await suggest(small.json, { goal, facts: given }, LIMITS);
        const ways = PARTIAL_FACTS.map((facts) => ({ facts, names: factsAdded(given, facts) })).filter(
          ({ facts, names }) => names && confirms(facts),
        );
        expectLeast(options, ways, `${small.source}${JSON.stringify([goal, given])}`);
        expect(impossible).toBe(ways.length === 0);
        for (const { facts } of options) expect(confirms({ ...given, ...facts })).toBe(true);
        counts.add(Math.min(options.length, 2));
      },
    );
    expect(counts).toEqual(new Set([0, 1, 2]));
  },
  PATIENCE,
);

test(
  'a plan makes the fewest and the smallest changes',
  async () => {
    const sizes = new Set();
    const changeable = fc.subarray(['p', 'x', 'score', 'colour'], { minLength: 2 });
    await check(
      80,
      smallKbs(fc.oneof(smallSketches, tableSketches)),
      fc.constantFrom(...ALL_FACTS),
      changeable,
      fc.noBias(fc.nat(9999)),
      async (small, given, change, roll) => {
        const { goal, confirms } = hypothesis(small, roll);
        const { options } = await suggest(small.json, { goal, facts: given, change }, LIMITS);
        const ways = ALL_FACTS.map((facts) => changesBetween(given, facts)).filter(
          ({ facts, names }) => names.every((name) => change.includes(name)) && confirms(facts),
        );
        const message = `${small.source}${JSON.stringify([goal, given, change])}`;
        expectLeast(options, ways, message);
        for (const option of options) {
          const { facts, names, size } = changesBetween(given, { ...given, ...option.facts });
          expect(confirms(facts)).toBe(true);
          expect(size, message).toBe(
            Math.min(...ways.filter((way) => way.names.join() === names.join()).map((way) => way.size)),
          );
          sizes.add(Math.min(names.length, 2));
        }
      },
    );
    expect(sizes).toEqual(new Set([0, 1, 2]));
  },
  PATIENCE,
);

test(
  'the best and worst case are those of all ways to complete the facts',
  async () => {
    await check(40, smallKbs(), fc.constantFrom(...SPARSE_FACTS), fc.nat(99), async (small, given, roll) => {
      const { name, type } = small.kb.outputs[roll % small.kb.outputs.length];
      const { lowest, highest, options, inconclusive } = await possibleOutcomes(
        small.json,
        { goal: name, facts: given },
        LIMITS,
      );
      const outcomeOf = (facts) => seen(small.kb.decide(facts), name).replace(/^(conflict|failed)$/, 'broken');
      const all = sorted(ALL_FACTS.filter((facts) => factsAdded(given, facts)).map(outcomeOf));
      const numbers = type.kind === 'number' ? all.map(Number).filter(Number.isFinite) : [];
      const message = `${small.source}${JSON.stringify([name, given])}`;
      expect(inconclusive, message).toEqual([]);
      const ends = numbers.length > 0 ? [Math.min(...numbers), Math.max(...numbers)] : [];
      expect(
        [lowest, highest].flatMap((end) => (end ? [[end.value, end.standing]] : [])),
        message,
      ).toEqual(ends.map((end) => [end, 'exact']));
      const others = options.map(({ facts }) => outcomeOf({ ...given, ...facts }));
      expect(others.sort(), message).toEqual(all.filter((outcome) => !numbers.includes(Number(outcome))));
    });
  },
  PATIENCE,
);

test(
  'generated cases pass, and fire every rule that can fire without an error',
  async () => {
    await check(15, smallKbs(fc.oneof(smallSketches, tableSketches)), async ({ json, source }) => {
      const { cases, rules } = await generate(json, [], LIMITS);
      const runner = new CaseRunner(json, LIMITS);
      for (const each of cases)
        expect(runner.run({ ...each, line: 1, problems: [] }, '').differences, source).toEqual([]);
      const fired = firedIn(
        json,
        cases.map(({ facts }) => facts),
      );
      expect(fired, source).toEqual(firedIn(json, ALL_FACTS));
      expect(rules.covered).toBe(fired.length);
    });
  },
  PATIENCE,
);
