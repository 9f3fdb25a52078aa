import { expect, test } from 'vitest';
import { fromYaml, parseYaml } from '../../src/data/rows/yaml.ts';
import { readRecords } from '../../src/data/values/records.ts';
import { fieldsOf } from './support.ts';

const FIELDS = fieldsOf(`record Bag\n  weight: number
input code: text\ninput n: number\ninput ok: boolean\ninput day: date\ninput bags: list of Bag\ninput spare: optional Bag`);

function read(yaml: string) {
  const document = parseYaml(yaml);
  return readRecords(fromYaml(document.contents, document), FIELDS);
}

test.each(['007', 'NO', '1.10', '1e3', '0x1F', 'true', '12:30', '2025-03-04', '12345678901234567890'])(
  'the plain scalar %s stays text for a text input',
  (code) => expect(read(`- code: ${code}`)[0].values).toEqual({ code }),
);

test('the declared type decides what a plain scalar is', () => {
  const records = read('- {n: 1.234, ok: NO, code: ~}\n- n: 0.12345678901234567890123\n- n: 010\n- n: 2,5\n- code: ""');
  expect(records.map(({ values }) => values)).toEqual([
    { n: 1.234, ok: false, code: null },
    { n: { $decimal: '0.12345678901234567890123' } },
    { n: 10 },
    { n: 2.5 },
    { code: '' },
  ]);
});

test('aliases and merges work, and a key of its own wins wherever it stands', () => {
  expect(read('- &base {n: 1, code: &c 007}\n- {n: 2, <<: *base}\n- code: *c').map(({ values }) => values)).toEqual([
    { n: 1, code: '007' },
    { n: 2, code: '007' },
    { code: '007' },
  ]);
  expect(() => read('&loop [*loop]')).toThrow('leads back to itself');
});

test('a later record settles the dates of an earlier one', () => {
  expect(read('- day: 03/04/2025\n- day: 04/13/2025')[0].values).toEqual({ day: '2025-03-04' });
});

test('keys may be paths, and unknown ones are listed', () => {
  expect(read('- {"bags[2].weight": 3, Spare.Weight: 1, colour: red}')).toEqual([
    { values: { bags: [null, { weight: 3 }], spare: { weight: 1 } }, problems: [], ignored: ['colour'] },
  ]);
});

test.each([
  ['{bags: [{weight: 1}, {weight: heavy}]}', 'bags[2].weight', 'must be a number'],
  ['{spare: null, spare.weight: 1}', 'spare.weight', 'what it belongs to is none'],
  ['{Code: a, CODE: b}', '', '`code` is given twice'],
])('%s is refused by name', (record, column, said) => {
  expect(read(`- ${record}`)[0].problems).toMatchObject([{ column, message: expect.stringContaining(said) }]);
});

test.each(['{n: 25,000}', '{n: 12,500.00, ok: yes}', '{n: 1,5}', '{ns: [1,500, 2,300]}', '{ns: [25,000]}'])(
  'a number that a comma cuts in %s is refused',
  (record) => expect(() => read(`- ${record}`)).toThrow('the comma cuts'),
);

test('commas without spaces are fine where they cut no number', () => {
  expect(read('- {n: 1,ok: yes, ns: [100,200,3]}\n- {n: "25,000.5"}').map(({ values }) => values)).toEqual([
    { n: 1, ok: true },
    { n: 25000.5 },
  ]);
});
