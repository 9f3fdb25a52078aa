import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readCaseFile } from '../src/cases/case-file.ts';
import { bytesFile, textFile } from '../src/data/files/data-file.ts';
import { readPolicy } from '../src/documents/read-policy.ts';
import { importRules } from '../src/formats/import.ts';
import { compile, FactError, load } from '../src/index.ts';
import { folderWith } from './cli/hornbook.ts';
import { kbOf } from './engine/support.ts';

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');
const TOTAL = kbOf(
  'input xs: list of number\ninput note: text\ninput x: number\ndefine y = sum(xs) + length(note) + x',
);

test('rules that are too many are one error, and so many errors are cut short', () => {
  expect(compile('a -> b = 1\n'.repeat(450_000)).diagnostics).toMatchObject([{ code: 'too-large' }]);
  expect(compile(`# ${'-'.repeat(30_000_000)}`).diagnostics).toMatchObject([{ code: 'too-large' }]);
  const { diagnostics } = compile('?\n'.repeat(20_000));
  expect([diagnostics.length, diagnostics.some(({ code }) => code === 'too-many')]).toEqual([10_001, true]);
});

test.each([
  [
    'functions',
    `define f0(a: number) = a\n${lines(60, (at) => `define f${at + 1}(a: number) = f${at}(a) + f${at}(a)`)}\ndefine y = f60(1)`,
  ],
  ['lists', `define l0 = [1]\n${lines(36, (at) => `define l${at + 1} = [l${at}, l${at}]`)}`],
  [
    'texts',
    `define t0 = "a"\n${lines(22, (at) => `define t${at + 1} = t${at} + t${at}`)}\ndefine y = [t22 for a in [${'1, '.repeat(99)}1]]`,
  ],
])('a few rules that double their %s are stopped', (_, source) => {
  expect(() => kbOf(source).decide()).toThrow('more than 10,000,000 steps');
});

test('ordinary work on long lists and texts is far from that limit', () => {
  const kb = kbOf(`
    record Order
      prices: list of number
    input order: optional Order
    input note: text
    define net(whole_order: optional Order, price: number) = if whole_order is none then 0 else price
    define total = sum(net(order, price) for price in order.prices)
    define own = order.prices subset of order.prices
    define hits = count(price for price in order.prices where contains(note, "b"))`);
  const order = { prices: Array.from({ length: 2000 }, (_, at) => at) };
  expect(kb.decide({ order, note: 'a'.repeat(50_000) }).values).toEqual({ total: 1_999_000, own: true, hits: 0 });
});

test('a row past it is reported, and the other rows are decided', () => {
  const { hornbook } = folderWith({
    'a.rules': 'input xs: list of number\ndefine y = sum(x ^ 0.5 for x in xs)',
    'rows.jsonl': `{"xs": [4]}\n{"xs": [${Array(40_000).fill(2)}]}\n{"xs": [9]}\n`,
  });
  expect(hornbook('run a.rules --each rows.jsonl').stdout).toMatch(/"y":2}.*\n.*"line":2.*steps.*\n.*"y":3}/);
});

test('a heading counts in each of its rows', () => {
  const source = `input a: number\ntable t\n  | ${'a + '.repeat(250)}a | -> b |\n${'  | 1 | 1 |\n'.repeat(3000)}`;
  expect(compile(source).diagnostics).toMatchObject([{ code: 'too-large' }]);
});

test('the count of steps begins again with each decision', () => {
  const note = 'a'.repeat(4_000_000);
  const kb = kbOf('input note: text\noutput y: boolean\nstarts_with(note + note, "b") -> y = true');
  const decision = kb.decide({ note });
  for (let times = 0; times < 12; times++) {
    expect(kb.decide({ note }).message).toBe('FAILED');
    expect(decision.explain().summary).toContain('no value');
  }
});

test.each([
  [{ xs: Array(1_000_001).fill(1) }, '`xs` has more than 1,000,000 items'],
  [{ note: 'a'.repeat(10_000_001) }, '`note` has more than 10,000,000 characters'],
  [{ x: { $decimal: `0.${'7'.repeat(1000)}` } }, 'at most 1,000 digits'],
])('a fact past its limit is refused by name (%#)', (facts, reason) => {
  expect(() => TOTAL.decide(facts)).toThrow(FactError);
  expect(() => TOTAL.decide(facts)).toThrow(reason);
});

describe('a file past a limit is refused', () => {
  const sheet = (xml) =>
    zipSync({
      'xl/workbook.xml': strToU8('<workbook><sheets><sheet name="a" r:id="1"/></sheets></workbook>'),
      'xl/_rels/workbook.xml.rels': strToU8('<Relationships><Relationship Id="1" Target="a.xml"/></Relationships>'),
      'xl/a.xml': strToU8(xml),
    });

  const claiming = (size, zip) => {
    const bytes = Buffer.from(zip);
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
    return bytes;
  };

  test.each([
    ['wide.csv', () => `x${',a'.repeat(16_384)}\n`, '16,384 cells'],
    ['long.csv', () => 'a'.repeat(21_000_000), 'a line has more than'],
    ['many.csv', () => `x\n${'1\n'.repeat(500_001)}`, '500,000 cases'],
    ['many.json', () => `[${'1,'.repeat(1_000_000)}1]`, '1,000,000 items'],
    ['long.yaml', () => '- a\n'.repeat(700_000), '2,000,000 words'],
    ['deep.yaml', () => '['.repeat(20_000), 'nested too deeply'],
    ['echo.yaml', () => `- &a0 ~\n${lines(3, (at) => `- &a${at + 1} [${`*a${at}, `.repeat(200)}~]`)}`, 'aliases'],
    ['twice.yaml', () => '- {x: 1, x: 2}', '`x` is given twice'],
    ['many.xlsx', () => sheet('<c>'.repeat(2_000_001)), '2,000,000 cells'],
    ['wide.xlsx', () => sheet('<row><c r="XFD1"><v>1</v></c></row>'.repeat(3000)), '2,000,000 cells'],
    ['large.xlsx', () => claiming(150_000_001, sheet('')), '150,000,000 bytes'],
    ['false.xlsx', () => claiming(10, sheet(' '.repeat(1_000_000))), 'damaged'],
  ])('%s', async (name, make, reason) => {
    const content = make();
    const file = typeof content === 'string' ? textFile(name, content) : bytesFile(name, content);
    await expect(readCaseFile(file, TOTAL.toJSON())).rejects.toThrow(reason);
  });

  test('as an export, a policy, or on disk', async () => {
    expect(() => load(`[${'{},'.repeat(6_000_000)}{}]`)).toThrow('6,000,000 parts');
    await expect(readPolicy('p.txt', strToU8('word '.repeat(1_000_001)))).rejects.toThrow('5,000,000 characters');
    const { folder, hornbook } = folderWith({ 'big.rules': '' });
    truncateSync(join(folder, 'big.rules'), 200_000_001);
    expect(hornbook('run big.rules')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('200,000,000 bytes'),
    });
  });
});

test.each(['"a"', 'SYSTEM "secret.txt"'])('a DMN file with the entity %s is refused unread', async (entity) => {
  await expect(importRules(`<!DOCTYPE d [<!ENTITY e ${entity}>]><definitions>&e;</definitions>`)).rejects.toThrow(
    'never expanded',
  );
});

test('`__proto__` and `constructor` are names like any other, from a file to the result', () => {
  const { hornbook } = folderWith({
    'a.rules':
      'input constructor: number\ninput toString: boolean\noutput __proto__: number\ntoString -> __proto__ = constructor + 1',
    'b.rules': 'input __proto__: number\noutput valueOf: number\ndefine valueOf = __proto__ + 1',
    'a.csv': 'constructor,toString\n1,yes\n',
    'b.csv': '__proto__\n1\n',
  });
  expect(hornbook('run a.rules --each a.csv').stdout).toContain('"values":{"__proto__":2},"outcomes":{"__proto__":{');
  expect(hornbook('run b.rules --each b.csv').stdout).toContain('"values":{"valueOf":2}');
  expect(hornbook('ask b.rules', '1\n').stdout).toContain('is 2');
});
