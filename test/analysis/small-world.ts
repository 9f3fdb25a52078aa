/** Random rules over facts that are few enough to try them all. */
import fc from 'fast-check';
import { compile } from '../../src/index.ts';
import { search, sketchesReading } from '../properties/generators.ts';
import { spell } from '../properties/sketch.ts';

const INPUTS = `record Person
  age: whole number from 0 to 1
  member: boolean
input p: boolean
input x: whole number from -1 to 2
input score: optional whole number from 0 to 1
input colour: one of "red", "blue"
input partner: optional Person`;

const NAMES = {
  boolean: ['p', 'partner.member'],
  number: ['x', 'x', 'x', 'score', 'partner.age'],
  text: ['colour'],
  list: [],
};

/** Every way to pick one value for each name. Undefined leaves the name out. */
export const combinations = (domains) =>
  Object.entries(domains).reduce(
    (soFar, [name, values]) =>
      soFar.flatMap((facts) => values.map((value) => (value === undefined ? facts : { ...facts, [name]: value }))),
    [{}],
  );

const PERSON = { age: [0, 1], member: [false, true] };
export const DOMAINS = {
  p: [false, true],
  x: [-1, 0, 1, 2],
  score: [null, 0, 1],
  colour: ['red', 'blue'],
  partner: [null, ...combinations(PERSON)],
};
export const ALL_FACTS = combinations(DOMAINS);

const orUnknown = (domains) =>
  Object.fromEntries(Object.entries(domains).map(([name, values]) => [name, [undefined, ...values]]));
export const PARTIAL_FACTS = combinations({
  ...orUnknown(DOMAINS),
  partner: [undefined, null, ...combinations(orUnknown(PERSON))],
});

export const sourceOf = (sketch) => spell(sketch, undefined, INPUTS);

export function compiled(sketch) {
  const source = sourceOf(sketch);
  const { kb } = compile(source);
  return kb && { sketch, source, kb, json: kb.toJSON() };
}

/** Some variables are not outputs, and some outputs must have a value. */
const declared = ([sketch, rolls]) => {
  const entries = Object.entries(sketch.variables).flatMap(([name, type], at) =>
    rolls[at] === 0 && name !== 'n3' ? [] : [[name, rolls[at] === 1 ? type.replace('optional ', '') : type]],
  );
  return { ...sketch, variables: Object.fromEntries(entries) };
};

export const smallSketches = fc
  .tuple(sketchesReading(NAMES), fc.array(fc.nat(3), { minLength: 11, maxLength: 11 }))
  .map(declared);

const cell = (...others) => fc.oneof(fc.constant({ is: 'any' }), ...others);
const among = (...values) =>
  fc.record({
    is: fc.constantFrom('among', 'outside'),
    values: fc.uniqueArray(fc.constantFrom(...values), { minLength: 1, maxLength: 2 }),
  });
const compared = fc.record({
  is: fc.constant('compared'),
  op: fc.constantFrom('<', '<=', '>', '>='),
  value: fc.constantFrom(-1, 0, 0.5, 1, 2),
});
const constant = fc.nat(2).map((value) => ({ is: 'literal', value }));
const tableFor = (variable, first) =>
  fc.record({
    is: fc.constant('table'),
    id: fc.constant(`${variable}_table`),
    firstMatch: fc.boolean(),
    columns: fc.constant([first, 'colour', 'score']),
    variable: fc.constant(variable),
    rows: fc.array(
      fc.record({
        cells: fc.tuple(cell(compared, compared, among(0, 1, 2)), cell(among('red', 'blue')), cell(among(null, 0, 1))),
        value: constant,
      }),
      { minLength: 1, maxLength: 7 },
    ),
  });

/** Flat tables, the second of which may read the first. These go by intervals rather than to the solver. */
export const tableSketches = fc
  .tuple(
    tableFor('band', 'x'),
    fc.oneof(tableFor('n3', 'x'), tableFor('n3', 'band')),
    tableFor('total', 'x'),
    fc.subarray(['band', 'n3']),
    constant,
  )
  .map(([band, fee, total, defaulted, value]) => ({
    variables: { band: 'number', n3: 'number', total: 'number' },
    ring: [],
    statements: [band, fee, total, ...defaulted.map((variable) => ({ is: 'default', variable, value }))],
  }));

export const smallKbs = (sketches = smallSketches) => sketches.map(compiled).filter(Boolean);

export const check = (runs, ...args) =>
  fc.assert(fc.asyncProperty(...args), { ...search(runs), endOnFailure: true, includeErrorInReport: true });

export const LIMITS = { today: '2025-06-01' };

/** What a caller sees of one output. */
export const seen = ({ values, outcomes }, name) =>
  /conflict|failed|undetermined/.test(outcomes[name]?.status)
    ? outcomes[name].status
    : JSON.stringify(values[name] ?? null);
