import Ajv from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { kbJsonSchema } from '../../scripts/lib/kb-schema.ts';
import { HornbookError, load } from '../../src/runtime.ts';
import { kbOf } from './support.ts';

const kb = kbOf(`
  input price: number
    label "List price"
  default discount = 0
  rule bulk "Large orders"
    when price > 100
    then discount = price * 0.1000000000000000000001
    source "terms.md" "Orders over 100 get a tenth off."`);

test('an export loads as text or parsed, with its labels, citations and digits', () => {
  for (const exported of [kb.export(), `\uFEFF${kb.export()}`, JSON.parse(kb.export()), JSON.stringify(kb)]) {
    const decision = load(exported).decide({ price: 1000 });
    expect(decision.toExactJSON()).toContain('"discount":100.0000000000000000001');
    expect(decision.explain().text).toMatch(/List price.*Orders over 100 get a tenth off/s);
  }
});

test('an export meets the published schema', () => {
  const meets = new Ajv().compile(kbJsonSchema());
  expect(meets(JSON.parse(kb.export()))).toBe(true);
  expect(meets({ ...JSON.parse(kb.export()), rules: [{}] })).toBe(false);
});

test('deciding leaves no facts in it, and changing what was loaded does not reach it', () => {
  const parsed = JSON.parse(kb.export());
  const loaded = load(parsed);
  parsed.rules.pop();
  loaded.toJSON().rules.pop();
  loaded.decide({ price: 4321 }).explain();
  expect(loaded.export()).toBe(kb.export());
});

const nested = (depth: number) =>
  Array.from({ length: depth }).reduce((of) => ({ kind: 'field', of, name: 'x' }), { kind: 'none' });

test.each([
  ['a newer version', (it) => Object.assign(it, { version: 3 }), 'use a newer Hornbook'],
  ['another format', (it) => delete it.format, 'this is not a Hornbook knowledge base'],
  ['no rules', (it) => delete it.rules, '`rules` is missing or not valid'],
  [
    'a key that may carry meaning',
    (it) => Object.assign(it.rules[1], { unless: [] }),
    '`rules.1.unless` is not expected',
  ],
  ['a lost input', (it) => it.inputs.pop(), 'reads `price`, which does not exist'],
  ['a repeated rule', (it) => it.rules.push(it.rules[1]), 'the name `bulk` is used twice'],
  ['a lost operand', (it) => it.rules[1].conditions[0].args.pop(), 'the wrong number of values'],
  ['a lost rule', (it) => it.rules[1].overrides.push('gone'), 'no rule or table is named `gone`'],
  ['a cycle', (it) => Object.assign(it.rules[1].conditions[0].args[0], { name: 'discount' }), 'depends on itself'],
  ['a default that adds', (it) => Object.assign(it.rules[0].conclusions[0], { action: 'add' }), 'cannot add'],
  ['deep nesting', (it) => it.rules[1].conditions.push(nested(1200)), 'nested'],
  ['endless nesting', (it) => it.rules[1].conditions.push(nested(100_000)), 'nested too deeply'],
])('an export with %s is refused', (_, damage, message) => {
  const content = JSON.parse(kb.export());
  damage(content);
  expect(() => load(content)).toThrow(HornbookError);
  expect(() => load(content)).toThrow(message);
});

test.each([kb.export().slice(0, 200), '', 'null', undefined, 7])('what is not an export is refused (%#)', (content) => {
  expect(() => load(content)).toThrow(HornbookError);
});
