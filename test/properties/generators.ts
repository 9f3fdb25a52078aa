import fc from 'fast-check';
import { apply, type Facts, literal, path, type Sketch, type Statement, type Term, TOTALS } from './sketch.ts';

// Few values, so that rules often agree, clash and divide by zero.
export const number = fc.integer({ min: -1, max: 2 });
const text = fc.constantFrom('red', 'Red', 'blue');
const CONSTANTS = { boolean: fc.boolean(), number, text };
const ordering = fc.constantFrom('<', '<=', '>', '>=');
export const few = (item, minLength = 1, maxLength = 3) => fc.array(item, { minLength, maxLength, size: 'max' });
export const sometimes = (item, nil) =>
  fc.oneof({ arbitrary: fc.constant(nil), weight: 1 }, { arbitrary: item, weight: 3 });
const applying = (op, ...args) =>
  fc.tuple(typeof op === 'string' ? fc.constant(op) : op, ...args).map(([name, ...terms]) => apply(name, ...terms));

const INPUTS = {
  boolean: ['p', 'q', 'maybe', 'owner.member', 'partner.member'],
  number: ['x', 'y', 'x', 'y', 'score', 'owner.age', 'partner.age'],
  text: ['colour', 'tag'],
  list: ['marks'],
};

/** Rules of one layer read only earlier layers, which makes chains but no cycles. */
const LAYERS = [
  { n1: 'number', b1: 'boolean', t1: 'text' },
  { n2: 'number', total: 'number', items: 'list' },
  { b3: 'boolean', n3: 'number' },
];
const RING = ['r1', 'r2', 'r3'];

export function termsOver(names, depth: number) {
  const named = (type: string) => fc.constantFrom(...names[type]).map(path);
  const leaf = (type: string) => fc.oneof(CONSTANTS[type].map(literal), named(type), named(type));
  if (depth === 0) return { boolean: named('boolean'), number: leaf('number'), text: leaf('text') };
  const inner = termsOver(names, depth - 1);
  const lists = names.list.length > 0 ? named('list') : few(number).map(literal);
  const over = (ops: string[], type: string) => {
    const form = (item: string, list, value: Term, extra) => {
      const test = fc.oneof(applying(ordering, fc.constant(value), inner.number), extra);
      return fc.record({
        is: fc.constant('over'),
        op: fc.constantFrom(...ops),
        item: fc.constant(item),
        list,
        value: type === 'boolean' ? test : fc.constant(value),
        where: fc.option(test, { nil: undefined, freq: 2 }),
      });
    };
    if (names.loops) {
      const ordered = fc.option(fc.tuple(fc.record({ descending: fc.boolean() })), { nil: [], freq: 2 });
      const loopOver = ({ item, list, values }) =>
        fc.tuple(fc.constantFrom(...values), ordered).chain(([value, order]) =>
          form(item, fc.constant(path(list)), path(value), inner.boolean).map((term) => ({
            ...term,
            order: order.map(({ descending }) => ({ key: path(values[0]), descending })),
          })),
        );
      return fc.oneof(...names.loops.map(loopOver));
    }
    const overMarks = form('mark', lists, path('mark'), inner.boolean);
    if (!names.list.includes('marks')) return overMarks;
    return fc.oneof(
      overMarks,
      form('bag', fc.constant(path('bags')), path('bag.weight'), fc.constant(path('bag.fragile'))),
    );
  };
  const choice = (type: string) => applying('if', inner.boolean, inner[type], inner[type]);
  const equality = fc.constantFrom('=', '!=');
  const membership = fc.constantFrom('in', 'not in');
  return {
    boolean: fc.oneof(
      { arbitrary: inner.boolean, weight: 3 },
      { arbitrary: applying(fc.constantFrom('and', 'or'), inner.boolean, inner.boolean), weight: 3 },
      { arbitrary: applying(ordering, inner.number, inner.number), weight: 2 },
      applying('not', inner.boolean),
      applying(equality, inner.number, inner.number),
      applying(equality, named('text'), inner.text),
      applying(equality, named('boolean'), leaf('boolean')),
      applying(fc.constantFrom('is none', 'is not none'), fc.oneof(named('number'), named('text'))),
      applying('between', inner.number, inner.number, named('number')),
      applying(membership, inner.number, fc.oneof(few(number).map(literal), lists)),
      over(['any', 'all'], 'boolean'),
      choice('boolean'),
    ),
    number: fc.oneof(
      { arbitrary: inner.number, weight: 4 },
      applying(fc.constantFrom('+', '-', 'min', 'max'), inner.number, inner.number),
      applying(fc.constantFrom('quotient', 'mod'), inner.number, named('number')),
      applying('*', inner.number, number.map(literal)),
      over(['count', 'sum', 'min', 'max', 'first'], 'number'),
      choice('number'),
    ),
    text: fc.oneof(inner.text, inner.text, choice('text')),
  };
}

export function layerOf(layer: Record<string, string>, names, prefix: string) {
  const terms = termsOver(names, 2);
  const variables = Object.keys(layer);
  const valueFor = (variable: string) => {
    const type = layer[variable];
    if (type !== 'list') return fc.oneof(CONSTANTS[type].map(literal), CONSTANTS[type].map(literal), terms[type]);
    const given = names.list.includes('marks') ? [fc.constant(path('marks'))] : [];
    return fc.oneof(few(number, 0).map(literal), applying('abs', terms.number), ...given);
  };
  const anyVariable = fc.constantFrom(...variables);
  const conclusion = fc.oneof(
    ...variables.map((name) => fc.record({ variable: fc.constant(name), value: valueFor(name) })),
  );
  const rule = fc.record({
    when: sometimes(terms.boolean, literal(true)),
    gives: fc.uniqueArray(conclusion, { minLength: 1, maxLength: 2, selector: ({ variable }) => variable }),
    overrides: few(fc.nat(7), 0, 2),
  });
  const cell = (value, ...others) =>
    fc.oneof(
      fc.constant({ is: 'any' }),
      fc.record({ is: fc.constantFrom('among', 'outside'), values: few(value, 1, 2) }),
      ...others,
    );
  const cells = fc.tuple(
    cell(number, fc.record({ is: fc.constant('compared'), op: ordering, value: number })),
    cell(text),
  );
  const table = fc.oneof(
    ...variables.map((variable) =>
      fc.record({
        is: fc.constant('table'),
        firstMatch: fc.boolean(),
        columns: fc.tuple(fc.constantFrom(...names.number), fc.constantFrom(...names.text)),
        variable: fc.constant(variable),
        rows: few(fc.record({ cells, value: valueFor(variable) })),
      }),
    ),
  );
  const statement = fc.oneof(
    { arbitrary: fc.record({ is: fc.constant('rule'), rule }), weight: 4 },
    fc.record({ is: fc.constant('first match'), rules: few(rule) }),
    table,
  );
  const spare = fc.record(Object.fromEntries(variables.map((variable) => [variable, valueFor(variable)])));
  return fc
    .tuple(few(statement, 0, 5), spare, fc.uniqueArray(anyVariable))
    .map(([drafts, values, defaulted]) => completed(drafts, values, defaulted, prefix));
}

/** Names the rules, points each override at an earlier rival, and makes sure that something concludes every variable. */
function completed(drafts, values, defaulted: string[], prefix: string): Statement[] {
  const rules = [];
  const named = (draft) => {
    const rivals = rules.filter(({ gives }) => gives.some((a) => draft.gives.some((b) => a.variable === b.variable)));
    const overrides = [...new Set(draft.overrides.flatMap((index) => rivals[index]?.id ?? []))];
    rules.push({ ...draft, id: `${prefix}_${rules.length}`, overrides });
    return rules.at(-1);
  };
  const statements = drafts.map((draft, index) => {
    if (draft.is === 'table') return { ...draft, id: `${prefix}_table_${index}` };
    return draft.is === 'rule' ? { ...draft, rule: named(draft.rule) } : { ...draft, rules: draft.rules.map(named) };
  });
  const concluded = [...drafts, ...rules.flatMap(({ gives }) => gives)].map(({ variable }) => variable);
  for (const [variable, value] of Object.entries(values)) {
    if (concluded.includes(variable)) {
      if (defaulted.includes(variable) && !(variable in TOTALS)) statements.push({ is: 'default', variable, value });
    } else if (variable in TOTALS) {
      statements.push({ is: 'rule', rule: named({ when: path('p'), gives: [{ variable, value }], overrides: [] }) });
    } else statements.push({ is: 'define', variable, value });
  }
  return statements;
}

function ringOf(outside) {
  const constant = sometimes(fc.constant(true), false).map(literal);
  const member = fc.constantFrom(...RING);
  const tested = (name) => applying('=', name.map(path), constant);
  const link = (from) => fc.oneof(tested(from), applying(fc.constantFrom('and', 'or'), tested(from), outside));
  const rule = (when, variable) => fc.record({ when, gives: fc.tuple(fc.record({ variable, value: constant })) });
  const circle = RING.map((name, index) => rule(link(fc.constant(name)), fc.constant(RING[(index + 1) % RING.length])));
  const extra = rule(fc.oneof(outside, link(member), applying('and', tested(member), tested(member))), member);
  return fc
    .tuple(fc.tuple(...circle), few(extra))
    .map((rules) => rules.flat().map((each, i) => ({ is: 'rule', rule: { ...each, id: `ring_${i}`, overrides: [] } })));
}

function sketchesWith(inputs, ring: string[], ringRules): fc.Arbitrary<Sketch> {
  const names = { ...inputs, boolean: [...inputs.boolean, ...ring] };
  const variables = Object.fromEntries(ring.map((member) => [member, 'optional boolean']));
  const layers = LAYERS.map((layer, index) => {
    const statements = layerOf(layer, structuredClone(names), `layer${index}`);
    for (const [name, type] of Object.entries(layer)) {
      names[type] = [...names[type], name, name];
      variables[name] = type === 'list' ? 'list of number' : name in TOTALS ? type : `optional ${type}`;
    }
    return statements;
  });
  return fc.tuple(ringRules, ...layers).map((parts) => ({ variables, ring, statements: parts.flat() }));
}

const person = (field) => fc.record({ age: field(number), member: field(sometimes(fc.boolean(), null)) });

/** Pairs of a value with parts left out and the same value in full. */
export const whole = (value) =>
  fc.tuple(value, fc.nat(2)).map(([all, roll]) => ({ some: roll > 0 ? all : undefined, all }));
export const side = (pair, which: 'some' | 'all') => {
  if (Array.isArray(pair)) return pair.map((item) => side(item, which));
  if (pair === null || typeof pair !== 'object') return pair;
  if ('all' in pair) return side(pair[which], which);
  const entries = Object.entries(pair).map(([name, field]) => [name, side(field, which)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
};

const factPairs: fc.Arbitrary<{ some: Facts; all: Facts }> = fc
  .record({
    p: whole(fc.boolean()),
    q: whole(fc.boolean()),
    maybe: whole(sometimes(fc.boolean(), null)),
    x: whole(number),
    y: whole(number),
    score: whole(sometimes(number, null)),
    colour: whole(text),
    tag: whole(sometimes(text, null)),
    marks: whole(few(number, 0)),
    bags: whole(few(fc.record({ weight: whole(number), fragile: whole(fc.boolean()) }), 0)),
    owner: whole(person(whole)),
    partner: whole(sometimes(person(whole), null)),
  })
  .map((pairs) => ({ some: side(pairs, 'some'), all: side(pairs, 'all') }));

const sketchesOver = (inputs, outside) =>
  fc.oneof(sketchesWith(inputs, [], fc.constant([])), sketchesWith(inputs, RING, ringOf(outside)));
const scenariosOf = (outside) => fc.record({ sketch: sketchesOver(INPUTS, outside), cases: few(factPairs, 1, 6) });

/** Rules that read only these inputs, which are listed by type. */
export const sketchesReading = (inputs) => sketchesOver(inputs, termsOver(inputs, 1).boolean);

/** Rules, each with several sets of facts, since compiling costs more than deciding. */
export const scenarios = scenariosOf(termsOver(INPUTS, 1).boolean);

/** The reference does not say how a failure spreads through a ring, so here nothing that feeds one can fail. */
export const referenceScenarios = scenariosOf(termsOver(INPUTS, 0).boolean);

/** Set PROPERTY_RUNS and PROPERTY_SEED for a longer or a different search. */
export const search = (numRuns: number) => ({
  numRuns: Number(process.env.PROPERTY_RUNS ?? numRuns),
  seed: Number(process.env.PROPERTY_SEED ?? 2004),
});

/** The number of runs bounds a search, so the clock need only catch one that hangs. */
export const PATIENCE = 600_000;
