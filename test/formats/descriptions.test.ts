import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { exportAs } from '../../src/formats/export.ts';
import { compile } from '../../src/index.ts';
import { kbOf } from '../engine/support.ts';
import { exported } from './support.ts';
import { ORDER_FACTS, ORDERS, TARIFF } from './version-2.ts';

const RULES = `knowledge base \`prêt 1\` "Loans <b>"
record Bag
  weight: number from 0 to 32
input age: whole number from 18
  label "Age in years"
input \`type de prêt\`: optional one of "car", "home"
input bags: list of Bag
output ok: boolean
  label "Accepted"
rule sound "Sound <script>"
  when age >= 21 and \`type de prêt\` = "car" and count(bags) < 2
  then ok = true
  source "policy.md" "From 21 & up."`;

test.each([
  [{}, true],
  [{ age: 18, 'type de prêt': null, bags: [{}, { weight: 32 }] }, true],
  [{ age: 17 }, false],
  [{ age: 18.5 }, false],
  [{ 'type de prêt': 'boat' }, false],
  [{ bags: [{ weight: 33 }] }, false],
  [{ bags: 5 }, false],
])('the schema and the engine agree on whether to take %j', (facts, isTaken) => {
  const validate = new Ajv2020({ allowUnionTypes: true }).compile(JSON.parse(exported('schema', RULES).text));
  expect(validate(facts)).toBe(isTaken);
  const deciding = expect(() => kbOf(RULES).decide(facts));
  (isTaken ? deciding.not : deciding).toThrow();
});

test('tool definitions have names that the APIs take, and labels as descriptions', () => {
  const { anthropic, openai, renamed } = JSON.parse(exported('tool', RULES).text);
  const { name, description, input_schema: parameters } = anthropic;
  expect(openai).toEqual({ type: 'function', function: { name, description, parameters } });
  expect([name, ...Object.keys(parameters.properties)]).toEqual(['pret_1', 'age', 'type_de_pret', 'bags']);
  expect(renamed).toEqual({ type_de_pret: 'type de prêt' });
  expect(parameters.properties.age).toEqual({ description: 'Age in years', type: 'integer', minimum: 18 });
  expect(parameters.required).toBeUndefined();
});

test('the rulebook puts a rule in English beside its quote, and takes no text for markup', () => {
  const { text } = exported('html', RULES);
  expect(text).toMatch(
    /If Age in years is at least 21.*then Accepted is yes.*<\/td><td><blockquote>From 21 &#38; up\./,
  );
  expect(text).toContain(kbOf(RULES).hash);
  expect(text).not.toMatch(/<script|<b>/);
});

test('the schema describes assumptions, amounts, percentages, exact text and requirements', () => {
  const schema = JSON.parse(exported('schema', ORDERS).text);
  const part = schema.properties.order.properties.boxes.items.properties.parts.items;
  expect(schema.description).toMatch(/^“An order has a box”: Facts are refused unless /);
  expect(schema.properties.discount).toEqual({
    description: 'Discount. A percentage as a fraction, so 0.2 means 20%. If it is left out, 0.1 is assumed.',
    type: 'number',
    minimum: 0,
    maximum: 0.5,
    default: 0.1,
  });
  expect(schema.properties.banned).toMatchObject({
    description: expect.stringContaining('Letter case counts'),
    default: ['x1', 'X2'],
  });
  expect(part.properties.price.description).toBe('Price. An amount in EUR, as a plain number.');
  expect(part.properties.size).toMatchObject({ enum: ['small', 'large'], default: 'small' });
  const validate = new Ajv2020({ allowUnionTypes: true, validateFormats: false }).compile(schema);
  expect(ORDER_FACTS.filter((facts) => !validate(facts))).toEqual([]);
});

test('a tool tells a model how to read the result, and lets it say that an assumed fact is not known', () => {
  const { description, input_schema } = JSON.parse(exported('tool', ORDERS).text).anthropic;
  for (const words of [
    'Order: Boxes: Parts: Net',
    '`items`',
    '`assumed`',
    '`unchecked`',
    '`message`',
    '`total` is in EUR',
  ])
    expect(description).toContain(words);
  const validate = new Ajv2020({ allowUnionTypes: true, validateFormats: false }).compile(input_schema);
  expect([0.2, { $unknown: true }, 20, {}].map((discount) => validate({ discount }))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test('the rulebook has every construct of version 2 in English, with its quotes', () => {
  const { text } = exported('html', ORDERS);
  for (const words of [
    'The date that decides what is in force is Order day.',
    'If it is not given, it is taken to be 10%.',
    'Rate: a percentage from 0% to 50%',
    'Order: Boxes: Parts: Net',
    'Letter case counts.',
    'Facts are refused unless',
    'For each part in box’s parts where',
    'This is in force from 2026-01-01 to 2026-12-31.',
    'This is in force up to 2029-12-31.',
    'The reason given is “Part [',
    'From 2026-01-01 to 2026-12-31, Fee is 3.',
    'It has no value before that',
    'It must always be so that',
    ...['No empty orders.', 'Two euros.', 'Three euros.', 'Each box is priced.', 'We never pay.'].map(
      (quote) => `<blockquote>${quote}`,
    ),
  ])
    expect(text).toContain(words);
  expect(text).not.toContain('not set yet');
});

test('the rulebook shows the rows of a sheet as text', () => {
  const { text } = exportAs('html', compile(TARIFF).kb.toJSON(), 'tariff');
  expect(text).toContain('<td>4</td><td>a</td><td>x, &#34;y&#34;</td><td>-5%</td><td></td>');
  expect(text).toContain('<td>not van</td><td>&#62; 10 and &#60;= 50.5</td><td>(any)</td><td>€1,200.00</td>');
  expect(text).toContain('<blockquote>See the list.');
});
