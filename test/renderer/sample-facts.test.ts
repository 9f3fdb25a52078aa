import { expect, test } from 'vitest';
import { readSampleFacts } from '../../src/cases/sample-facts.ts';

const factsIn = (yaml: string) => readSampleFacts('a.cases.yaml', `- name: one\n  facts: ${yaml}`)[0]?.facts;

test('codes, country names and dates stay text', () => {
  expect(factsIn('{ code: 007, country: NO, on: 2025-06-30, hex: 0x1F, quoted: "12", tagged: !!str 12 }')).toEqual({
    code: '007',
    country: 'NO',
    on: '2025-06-30',
    hex: '0x1F',
    quoted: '12',
    tagged: '12',
  });
});

test('numbers keep every digit, in YAML and in JSON', () => {
  const long = '0.1234567890123456789012345';
  expect(factsIn(`{ a: ${long}, b: -12.5 }`)).toEqual({ a: { $decimal: long }, b: -12.5 });
  expect(
    readSampleFacts('a.cases.json', `\uFEFF[{"name": "one", "today": "2025-01-01", "facts": {"a": ${long}}}]`),
  ).toEqual([{ name: 'one', today: '2025-01-01', facts: { a: { $decimal: long } } }]);
});

test('truth values, none, empty text, lists and records are told apart', () => {
  expect(factsIn('{ a: true, b: null, c: , d: "", e: [{ f: False }] }')).toEqual({
    a: true,
    b: null,
    c: null,
    d: '',
    e: [{ f: false }],
  });
});

test('a case can build on the facts of another', () => {
  const text = '- name: one\n  facts: &base { a: 1, b: 2 }\n- name: two\n  facts: { b: 3, <<: *base }';
  expect(readSampleFacts('a.cases.yaml', text)[1]?.facts).toEqual({ a: 1, b: 3 });
});

test('a fact may have any name', () => {
  expect(Object.entries(factsIn('{ __proto__: 1, constructor: 2 }') ?? {})).toEqual([
    ['__proto__', 1],
    ['constructor', 2],
  ]);
});

test('a file with only comments has no samples', () => {
  expect(readSampleFacts('a.cases.yaml', '# to do\n')).toEqual([]);
});

test.each([
  ['- name: one\n  facts: { a: 1, a: 2 }', 'not valid YAML at line 2: a name is given twice'],
  ['name: one', 'it must be a list of cases'],
  ['- facts: {}', 'case 1 needs a `name`'],
  ['- name: one\n  fact: {}', 'case 1 needs `facts`'],
  ['- name: one\n  facts: *base', 'nothing before `*base` is marked `&base`'],
  ['- &self { name: one, facts: *self }', 'it is nested too deeply'],
])('a broken file is refused by name: %j', (text, reason) => {
  expect(() => readSampleFacts('a.cases.yaml', text)).toThrow(`\`a.cases.yaml\` cannot be read: ${reason}`);
});
