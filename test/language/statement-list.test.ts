import { expect, test } from 'vitest';
import { parsedFileOf } from '../../src/language/editing/parsed-file.ts';
import { statementsOf, withStatementsInside } from '../../src/language/statements.ts';
import { SourceFile } from '../../src/language/syntax/source-file.ts';
import { valuesOf } from './support.ts';

const RULES = `type Zone = one of "a", "b"
require "In order" start <= end
for each order in claim.orders
  where order.open
  source "policy.md" "Each order."
  output order.\`net total\`: money
  for each line in order.lines order by line.amount
    default line.paid = 0
    line.amount > 1 -> line.paid = 1
  rule big
    then add 1 to total
type is none
  -> total = 1
`;

test('a block is one statement, with a heading and statements of its own', () => {
  const top = statementsOf({ path: '', text: RULES });
  expect(top).toHaveLength(4);
  expect(top.flatMap(withStatementsInside).map(({ kind, name }) => `${kind}: ${name}`)).toEqual([
    'type: Zone',
    'require: In order',
    'for each: order in claim.orders',
    'output: order.net total',
    'for each: line in order.lines',
    'default: line.paid',
    'short: ',
    'rule: big',
    'short: ',
  ]);
  expect(top[2].block.heading.text).toMatch(/^for each order.*"Each order\."$/s);
});

test.each([
  ['"b"', '"c"'],
  ['start <= end', 'start < end'],
  ['order.open', 'order.shut'],
  ['by line.amount', 'by line.amount descending'],
  ['  rule big\n  ', 'rule big\n'],
])('a file means something else with %j changed to %j', (from, to) => {
  const contentOf = (text) => parsedFileOf(new SourceFile({ path: '', text })).content();
  expect(contentOf(RULES.replace(from, to))).not.toBe(contentOf(RULES));
  expect(contentOf(`\n${RULES.replaceAll(' = ', '=')}`)).toBe(contentOf(RULES));
});

test.each('type require for assume because from order sheet dates force each as by exact descending'.split(' '))(
  '`%s` is still a name',
  (word) => {
    const text = `record Part\n  first: number\n  ${word} : number
input ${word}: number
input part: Part
${word} > 1 -> a = ${word}
${word} - 1 > 0
  -> b = [${word} for ${word} in [2] where ${word} > 1]
${word} in [
  2
] -> c = part.${word}
first match
  ${word} < 0 -> d = 0
  ${word} between 1 and 3
    -> d = 1
table t
  | ${word} | -> e |
  | 2 | ${word} |`;
    expect(valuesOf(text, { [word]: 2, part: { [word]: 3 } })).toEqual({ a: 2, b: [2], c: 3, d: 1, e: 2 });
  },
);
