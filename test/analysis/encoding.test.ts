import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Encoding } from '../../src/analysis/encoding/encoding.ts';
import { differs } from '../../src/analysis/encoding/equality.ts';
import { symOf } from '../../src/analysis/encoding/symbolic.ts';
import { gapIn } from '../../src/analysis/encoding/unseen.ts';
import { withAnalysisContext } from '../../src/analysis/examples/context.ts';
import { freeFact } from '../../src/analysis/examples/free-facts.ts';
import { sumOf } from '../../src/analysis/solver/arithmetic.ts';
import { isModel } from '../../src/analysis/solver/solver.ts';
import {
  allOf,
  and,
  anyOf,
  eq,
  ite,
  not,
  number,
  ONE,
  partsOfAll,
  truth,
  ZERO,
} from '../../src/analysis/solver/terms.ts';
import { Program } from '../../src/engine/evaluation/program.ts';
import { Run } from '../../src/engine/evaluation/run.ts';
import { CALLS } from '../engine/built-in-calls.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE, scenarios, search } from '../properties/generators.ts';
import { spell } from '../properties/sketch.ts';
import { factsFor, itemWorlds } from './item-world.ts';

/** Holds where the formulas say something else than the engine did. */
function strays(encoding, run, spellings) {
  const straysFrom = (settled, { value, status }) => [
    /decided|none/.test(status) ? differs(settled.value, symOf(value, spellings)) : not(gapIn(settled.value).gap),
    not(eq(settled.conflict, truth(status === 'conflict'))),
  ];
  const names = new Set(run.allValues().map(({ target }) => target.variable.name));
  return anyOf(
    [...names].flatMap((name) => {
      const values = run.valuesOf(name).filter(({ item }) => !item?.group.gap);
      const items = encoding.itemsOf(name);
      // Items that a filter leaves out still have their places among the members.
      const counted = (some) => sumOf(some.map(({ present }) => ite(present, ONE, ZERO)));
      const wrong = items.flatMap(({ present, settled }, at) =>
        values.map(({ settlement }, place) =>
          and(present, eq(counted(items.slice(0, at)), number(place)), anyOf(straysFrom(settled, settlement))),
        ),
      );
      return [not(eq(counted(items), number(values.length))), ...wrong];
    }),
  );
}

/** Free facts that are then held to the given values, so that the solver does the work rather than constant folding. */
async function expectAgreement(source, cases, { areComplete = true, mayApproximate = false } = {}) {
  const { requirements: _, ...kb } = kbOf(source).toJSON();
  const program = new Program(kb);
  await withAnalysisContext({ today: '2025-06-01', seconds: 60 }, async (bench) => {
    const { spellings, solver } = bench;
    const { inputs } = program.kb;
    const free = inputs.map(({ type }) => freeFact(type, bench).sym);
    const open = new Encoding(program, new Map(inputs.map(({ name }, at) => [name, free[at]])), spellings);
    for (const facts of cases) {
      const { values } = program.facts.read(facts);
      const given = values.map((value) => symOf(value, spellings));
      const run = new Run(program, values);
      const message = `${source}${JSON.stringify(facts)}`;
      const fixed = new Encoding(program, new Map(inputs.map(({ name }, at) => [name, given[at]])), spellings);
      expect(await solver.ask(strays(fixed, run, spellings)), message).toBe('impossible');
      if (!areComplete) continue;
      const strayed = strays(open, run, spellings);
      // The solver leaves a text's length open for odd spellings, which these facts do not have.
      const usual = [...partsOfAll([strayed])].flatMap(({ usually }) => usually ?? []);
      const pinned = allOf([...usual, ...free.map((sym, at) => not(differs(sym, given[at])))]);
      expect(isModel(await solver.ask(pinned)), message).toBe(true);
      if (mayApproximate && [...partsOfAll([strayed])].some(({ approximation }) => approximation)) {
        // An approximation allows other answers too, but must allow the engine's.
        expect(isModel(await solver.ask(and(pinned, not(strayed)))), message).toBe(true);
        continue;
      }
      expect(await solver.ask(and(pinned, strayed)), message).toBe('impossible');
    }
  });
}

test.each([
  ['complete', 'all', 15],
  ['partial', 'some', 80],
])(
  'on %s facts, with lists and records, the formulas come to what the engine does',
  async (_, which, runs) => {
    const property = fc.asyncProperty(scenarios, ({ sketch, cases }) =>
      expectAgreement(
        spell(sketch),
        cases.map((each) => each[which]),
        { areComplete: which === 'all' },
      ),
    );
    await fc.assert(property, { ...search(runs), endOnFailure: true, includeErrorInReport: true });
  },
  PATIENCE,
);

const sample = (arbitrary, count) => fc.sample(arbitrary, search(count));

test.each([
  ['complete', 6],
  ['partial', 30],
])(
  'on %s facts, the formulas for each item come to what the engine does',
  async (which, runs) => {
    const property = fc.asyncProperty(itemWorlds(false), fc.nat(), (world, seed) => {
      const cases = fc.sample(factsFor(world, 4, which === 'partial'), { seed, numRuns: 4 });
      return expectAgreement(world.source, cases, { areComplete: which === 'complete' });
    });
    await fc.assert(property, { ...search(runs), endOnFailure: true, includeErrorInReport: true });
  },
  PATIENCE,
);

const defining = (expressions) => expressions.map((expression, at) => `define v${at} = ${expression}`).join('\n');

test(
  'dates and times come to what the engine does, at the ends of months and in leap years too',
  async () => {
    const day = fc
      .tuple(
        fc.constantFrom(1899, 1900, 1969, 1999, 2000, 2023, 2024, 2025, 2100),
        fc.constantFrom(0, 1, 1, 2, 3, 11),
        fc.constantFrom(1, 15, 28, 29, 30, 31),
      )
      .map((parts) => new Date(Date.UTC(...parts)).toISOString().slice(0, 10));
    const instant = fc
      .tuple(day, fc.constantFrom('00:00:00', '11:30:00', '23:59:59.5'))
      .map(([date, time]) => `${date}T${time}Z`);
    const inputs = 'input a: date\ninput b: date\ninput s: datetime\ninput t: datetime\ninput n: whole number';
    const expressions = [
      ...['days', 'months', 'years'].flatMap((unit) => [
        `${unit}_between(a, b)`,
        `${unit}_between(s, t)`,
        `a + n ${unit}`,
        `s - n ${unit}`,
      ]),
      'hours_between(s, t)',
      't + n hours',
      'a - n weeks',
      'date(year(a), month(b), day(a))',
      'max(a, b)',
    ];
    const cases = sample(
      fc.record({ a: day, b: day, s: instant, t: instant, n: fc.integer({ min: -14, max: 14 }) }),
      300,
    );
    await expectAgreement(`${inputs}\n${defining(expressions)}`, cases, { areComplete: false });
    // Given dates are split into their parts directly, and free ones by the solver.
    for (const part of ['year(a)', 'month(a)', 'day(a)', 'day(s)'])
      await expectAgreement(`${inputs}\n${defining([part])}`, cases.slice(0, 12));
  },
  PATIENCE,
);

test(
  'rounding, remainders, powers and texts come to what the engine does',
  async () => {
    const amount = fc.constantFrom(-2.5, -1.5, -0.125, 0, 0.5, 1, 1.005, 2, 2.5, 1250);
    const text = fc.constantFrom('', 'a', 'Abc', 'abc', 'BC', 'x "y"');
    const source = `input x: number\ninput y: number\ninput s: text\ninput t: text\n${defining([
      ...['round', 'round_even'].flatMap((how) => [`${how}(x)`, `${how}(x, 2)`, `${how}(x, -2)`]),
      ...['floor', 'ceiling', 'abs'].map((how) => `${how}(x)`),
      'mod(x, y)',
      'x ^ 3',
      'x * y',
      'x / 8',
      ...['contains', 'starts_with', 'ends_with'].map((how) => `${how}(s, t)`),
      'length(s)',
      's = t',
    ])}`;
    await expectAgreement(source, sample(fc.record({ x: amount, y: amount, s: text, t: text }), 25));
  },
  PATIENCE,
);

test.each(CALLS)(
  'the formula for $call comes to what the engine does',
  // Given dates go through the formula too, and the solver takes long over free ones.
  ({ source, cases }) =>
    /: (list of )?date/.test(source)
      ? expectAgreement(source, cases, { areComplete: false })
      : expectAgreement(source, cases.slice(0, 8), { mayApproximate: true }),
  PATIENCE,
);

test(
  'sorting, picking from lists and exact text come to what the engine does',
  async () => {
    const few = (item) => fc.array(item, { maxLength: 4 });
    const text = fc.constantFrom('a', 'A', 'b', 'Ab', 'é', 'É', '');
    const part = fc.record({ id: text, name: text, size: fc.constantFrom(null, 1, 1, 2, 3), isNew: fc.boolean() });
    const inputs = `record Part
  id: exact text
  name: text
  size: optional number
  isNew: boolean
input parts: list of Part
input code: exact text
input n: whole number from -1 to 4
n > 0 -> id = code
n < 2 -> id = "a"
`;
    const numeric = defining([
      '[p.name for p in parts where p.size is not none order by p.isNew, p.size descending]',
      'first(p for p in parts where p.size > 1 order by p.size).name',
      '[p.id for p in parts order by p.size]',
      'item([p for p in parts where p.isNew], n)',
      'distinct(parts)',
      'distinct(p.id for p in parts)',
      'distinct(p.name for p in parts)',
      'flatten([p.id, p.name] for p in parts where p.isNew)',
      'numbers(n, 2)',
      '[p.id = code for p in parts]',
      '[p.name for p in parts] subset of [code, "b"]',
      '{id: "A", name: "a", size: 1, isNew: true} in parts',
    ]);
    const cases = sample(fc.record({ parts: few(part), code: text, n: fc.integer({ min: -1, max: 4 }) }), 40);
    await expectAgreement(inputs + numeric, cases.slice(0, 15));
    const textual = defining([
      '[p.size for p in parts order by p.id descending, p.name]',
      'join([p.name for p in parts], code)',
      '[starts_with(p.id, code) for p in parts]',
      'code = "e\u0301"',
    ]);
    await expectAgreement(inputs + textual, cases, { areComplete: false });
  },
  PATIENCE,
);

test(
  'working days and zones come to what the engine does for free dates',
  async () => {
    const day = fc.integer({ min: 18, max: 31 }).map((each) => `2026-12-${each}`);
    const instant = fc.constantFrom(
      '2026-03-29T00:59:59.5Z',
      '2026-03-29T01:00:00Z',
      '2039-10-30T01:00:00Z',
      '2015-12-31T23:00:00Z',
    );
    const inputs = 'input a: date\ninput b: date\ninput n: whole number\ninput off: list of date\ninput t: datetime';
    const cases = fc.record({
      a: day,
      b: day,
      n: fc.integer({ min: -6, max: 6 }),
      off: fc.array(day, { maxLength: 4 }),
      t: instant,
    });
    const expressions = [
      'add_working_days(a, n, off)',
      'working_days_between(a, b, off)',
      'hour(t, "Europe/Berlin")',
      'local_date(t, "Europe/Berlin")',
    ];
    await expectAgreement(`${inputs}\n${defining(expressions)}`, sample(cases, 15));
  },
  PATIENCE,
);
