/** A call of each built-in function, with facts for it, made from its entry in the table. A new function is tested at once. */
import fc from 'fast-check';
import { BUILT_INS, formsOf } from '../../src/kb/built-ins.ts';
import { PATTERN, POSITION, ZONE } from '../../src/kb/value-types.ts';

const SAMPLES = {
  boolean: [true, false],
  number: [2, 3, 12, 2024, 0, -1, 2.5, -0.125],
  text: ['', 'a', 'Abc', 'BC', ' a b '],
  date: ['2024-02-29', '2025-01-31', '2025-02-28', '2025-06-01', '1969-12-27', '1900-03-01'],
  datetime: ['2024-02-29T23:59:59Z', '2025-03-01T00:00:00Z', '1969-12-31T11:30:00Z'],
};

/** For the parameters that few of those would suit. */
const OWN_SAMPLES = new Map([
  [ZONE, ['Europe/Berlin', 'america/st_johns', '+10:00', '-03:30', 'UTC', 'Nowhere/Land']],
  [POSITION, [1, 1, 2, 2, 3, 0, 1.5]],
  [PATTERN, ['*', 'a*', '@@@', '?', '* @ *', '\\']],
]);

/** Texts that only this function has a use for. */
const MORE_TEXTS = { number: ['12', ' -2.50', '007'] };

const STANDS_FOR = {
  moment: { kind: 'date' },
  ordered: { kind: 'number' },
  'text or list': { kind: 'text' },
  any: { kind: 'number' },
  single: { kind: 'number' },
  list: { kind: 'list', item: 'any' },
};

function inputOf(given, name, samples) {
  const type = STANDS_FOR[given] ?? given;
  if (type.kind !== 'list') {
    const more = (type.kind === 'text' && MORE_TEXTS[name]) || [];
    return { declared: type.kind, values: fc.constantFrom(...(samples ?? [...SAMPLES[type.kind], ...more])) };
  }
  const item = inputOf(type.item, name);
  return { declared: `list of ${item.declared}`, values: fc.array(item.values, { maxLength: 2 }) };
}

function callOf(name, parameters) {
  const inputs = parameters.map((parameter, at) => ({
    name: `given${at + 1}`,
    ...inputOf(parameter.type, name, OWN_SAMPLES.get(parameter)),
  }));
  const names = inputs.map((input) => input.name);
  const call = `${name}(${names.join(', ')})`;
  const facts = fc.record(Object.fromEntries(inputs.map((input) => [input.name, input.values])));
  return {
    name,
    call,
    inputs: names,
    source: `${inputs.map((input) => `input ${input.name}: ${input.declared}\n`).join('')}define result = ${call}\n`,
    cases: fc.sample(facts, { seed: 1, numRuns: 30 }),
  };
}

export const CALLS = Object.keys(BUILT_INS).flatMap((name) => {
  const { values, list } = formsOf(name);
  return [
    ...(values ? [callOf(name, values.takes)] : []),
    ...(list ? [callOf(name, [{ type: { kind: 'list', item: list.items.type ?? 'any' } }])] : []),
  ];
});
