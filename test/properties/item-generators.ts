import fc from 'fast-check';
import { few, layerOf, number, side, sometimes, termsOver, whole } from './generators.ts';
import type { ItemSketch } from './item-sketch.ts';
import { path } from './sketch.ts';

const plus = (names, more) =>
  Object.fromEntries(Object.keys(names).map((type) => [type, [...names[type], ...(more[type] ?? [])]]));
const loop = (item: string, list: string, ...fields: string[]) => ({
  item,
  list,
  values: fields.map((field) => `${item}.${field}`),
});

// What each layer may read. Only `line.step` reads a later layer, and then only of the items before its own.
const FACTS = {
  boolean: ['p'],
  number: ['x', 'y'],
  text: ['colour'],
  list: [],
  loops: [loop('bag', 'bags', 'weight')],
};
const CASE = plus(FACTS, { boolean: ['b1'], number: ['n1', 'cap'] });
const GIVEN = plus(CASE, {
  boolean: ['line.fragile', 'line.fragile'],
  number: ['line.weight', 'line.weight', 'line.weight'],
  text: ['line.tag'],
  loops: [loop('bit', 'line.parts', 'size')],
});
const placed = (names, item: string, ...fields: string[]) =>
  plus(names, {
    number: [`position(${item})`, `position(${item})`],
    loops: [loop('other', `before(${item})`, ...fields)],
  });
const LINE = plus(GIVEN, { boolean: ['line.b2'], number: ['line.n2', 'line.n2'], text: ['line.t2'] });
const PART = plus(LINE, { number: ['part.size', 'part.size', 'part.size'] });
const WITH_PARTS = plus(LINE, { number: ['line.total'], loops: [loop('bit', 'line.parts', 'size', 'n3')] });
const RUNNING = { ...WITH_PARTS, loops: [loop('other', 'before(line)', 'weight', 'run', 'run', 'step')] };
const RESULTS = { ...plus(CASE, { number: ['total'] }), loops: [loop('bag', 'bags', 'n2', 'run', 'total')] };

const period = fc.constantFrom(
  undefined,
  undefined,
  undefined,
  { from: '2026-06-01' },
  { to: '2026-06-01' },
  { from: '2026-06-01', to: '2027-01-01' },
);

const statementsOf = (layer, names, prefix: string) =>
  fc
    .tuple(layerOf(layer, names, prefix), few(period, 6, 6))
    .map(([statements, periods]) =>
      statements.map((each, at) =>
        each.is === 'rule' ? { ...each, rule: { ...each.rule, inForce: periods[at] } } : each,
      ),
    );

function headingOf(item: string, names) {
  const key = fc.record({ key: fc.constantFrom(...names.number, ...names.text).map(path), descending: fc.boolean() });
  return fc.record({
    item: fc.constant(item),
    where: fc.option(termsOver(names, 1).boolean, { nil: undefined, freq: 2 }),
    order: few(key, 0, 2),
  });
}

const blockOf = (item: string, names, statements, inner = fc.constant([])) =>
  fc
    .tuple(headingOf(item, names), statements, inner)
    .map(([heading, own, inside]) => ({ ...heading, statements: own, inner: inside }));

const both = (...lists) => fc.tuple(...lists).map((each) => each.flat());

/** Two blocks over one list, which share the statements of a layer between them. */
const sharing = (names, statements) =>
  fc
    .tuple(headingOf('line', names), headingOf('line', names), statements, fc.nat(4))
    .map(([first, second, all, cut]) => [
      { ...first, statements: all.slice(0, cut), inner: [] },
      { ...second, statements: all.slice(cut), inner: [] },
    ]);

/** At least one statement of the running total reads the items before, or else there is seldom a cycle. */
const carried = fc.constantFrom('sum', 'max', 'min', 'first').map((op) => ({
  is: 'define',
  variable: 'line.carried',
  value: { is: 'over', op, item: 'other', list: path('before(line)'), value: path('other.run') },
}));

const sketches: fc.Arbitrary<ItemSketch> = fc.record({
  cap: fc.tuple(sometimes(number, undefined), number, number),
  assumes: fc.boolean(),
  requirement: fc.option(termsOver(FACTS, 1).boolean, { nil: undefined, freq: 2 }),
  statements: both(
    statementsOf({ n1: 'number', b1: 'boolean' }, plus(FACTS, { number: ['cap'] }), 'first'),
    statementsOf({ n6: 'number' }, RESULTS, 'last'),
  ),
  blocks: both(
    sharing(
      GIVEN,
      statementsOf(
        { 'line.n2': 'number', 'line.b2': 'boolean', 'line.t2': 'text' },
        placed(GIVEN, 'line', 'weight'),
        'own',
      ),
    ),
    blockOf(
      'line',
      LINE,
      fc.constant([]),
      fc.tuple(
        blockOf(
          'part',
          PART,
          statementsOf(
            { 'part.n3': 'number', 'line.total': 'number' },
            placed(placed(PART, 'line', 'n2'), 'part', 'size'),
            'inner',
          ),
        ),
      ),
    ),
    blockOf(
      'line',
      WITH_PARTS,
      both(
        carried,
        statementsOf({ 'line.step': 'number' }, plus(RUNNING, { number: ['line.carried', 'line.carried'] }), 'step'),
        statementsOf(
          { 'line.run': 'number' },
          plus(RUNNING, { number: ['line.step', 'line.step', 'line.step'] }),
          'run',
        ),
      ),
    ),
    sharing(
      LINE,
      statementsOf({ total: 'number' }, plus(placed(LINE, 'line', 'run'), { number: ['line.run'] }), 'sum'),
    ),
    blockOf('line', LINE, statementsOf({ items: 'list' }, LINE, 'list')),
  ),
});

const text = fc.constantFrom('red', 'Red', 'blue');
const often = (value) => fc.tuple(value, fc.nat(7)).map(([all, roll]) => ({ some: roll > 0 ? all : undefined, all }));
const bag = fc.record({
  weight: often(number),
  fragile: whole(fc.boolean()),
  tag: often(sometimes(text, null)),
  parts: often(few(fc.record({ size: whole(number) }), 0, 2)),
});

const factPairs = fc
  .record({
    day: often(
      fc.constantFrom(
        '2025-12-31',
        '2026-01-01',
        '2026-05-31',
        '2026-06-01',
        '2026-06-02',
        '2026-12-31',
        '2027-01-01',
        '2027-01-02',
      ),
    ),
    p: often(fc.boolean()),
    x: often(number),
    y: whole(number),
    colour: often(text),
    bags: often(few(bag, 0, 4)),
  })
  .map((pairs) => ({ some: side(pairs, 'some'), all: side(pairs, 'all') }));

/** Rules with blocks, each with several sets of facts. */
export const itemScenarios = fc.record({ sketch: sketches, cases: few(factPairs, 3, 8) });
