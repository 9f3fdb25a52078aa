/** A call of each built-in function, with facts for it, made from its entry in the table. A new function is tested at once. */
import fc from 'fast-check';
import { BUILT_INS, formsOf } from '../../src/kb/built-ins.ts';

const SAMPLES = {
  boolean: [true, false],
  number: [2, 3, 12, 2024, 0, -1, 2.5, -0.125],
  text: ['', 'a', 'Abc', 'BC', ' a b '],
  date: ['2024-02-29', '2025-01-31', '2025-02-28', '2025-06-01', '1969-12-27', '1900-03-01'],
  datetime: ['2024-02-29T23:59:59Z', '2025-03-01T00:00:00Z', '1969-12-31T11:30:00Z'],
};

const STANDS_FOR = { moment: 'date', ordered: 'number', 'text or list': 'text', any: 'number' };

function inputOf(type) {
  if (type.kind !== 'list') {
    const kind = type.kind ?? STANDS_FOR[type];
    return { declared: kind, values: fc.constantFrom(...SAMPLES[kind]) };
  }
  const item = inputOf(type.item);
  return { declared: `list of ${item.declared}`, values: fc.array(item.values, { maxLength: 2 }) };
}

function callOf(name, types) {
  const inputs = types.map((type, at) => ({ name: `given${at + 1}`, ...inputOf(type) }));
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
  const parameters = values?.takes.map(({ type }) => type);
  return [
    ...(values ? [callOf(name, parameters)] : []),
    ...(list ? [callOf(name, [{ kind: 'list', item: list.items.type ?? 'any' }])] : []),
  ];
});
