// The format of an exported knowledge base. `npm run schema` writes it out as the JSON Schema that the loader goes by.
import * as z from 'zod/mini';
import { OPERATOR_ARITY } from '../../src/kb/expressions.ts';
import type { CellTest, CompiledKb, Expression, Field, Operator, Type } from '../../src/kb/model.ts';

const name = z.string().check(z.minLength(1));
const decimal = z.string().check(z.regex(/^-?\d+(\.\d+)?$/));
const note = z.exactOptional(z.string());
const flag = z.exactOptional(z.literal(true));
const position = z.int().check(z.minimum(1));
const date = z.string().check(z.regex(/^\d{4}-\d\d-\d\d$/));
const block = z.exactOptional(position);
const everyType = { optional: flag, alias: note };
const at = z.exactOptional(z.tuple([position, position]));

const type: z.ZodMiniType<Type> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.enum(['boolean', 'date', 'datetime', 'open']), ...everyType }),
    z.strictObject({
      kind: z.literal('number'),
      whole: flag,
      min: z.exactOptional(decimal),
      max: z.exactOptional(decimal),
      choices: z.exactOptional(z.array(decimal)),
      unit: z.exactOptional(z.enum(['money', 'percent'])),
      currency: z.exactOptional(z.string().check(z.regex(/^[A-Z]{3}$/))),
      ...everyType,
    }),
    z.strictObject({
      kind: z.literal('text'),
      choices: z.exactOptional(z.array(z.string())),
      exact: flag,
      ...everyType,
    }),
    z.strictObject({ kind: z.literal('list'), item: type, ...everyType }),
    z.strictObject({ kind: z.literal('record'), name: note, fields: z.array(field), ...everyType }),
  ]),
);

const fieldParts = { name, type, label: note, ask: note, about: note };
const field: z.ZodMiniType<Field> = z.lazy(() =>
  z.strictObject({ ...fieldParts, assume: z.exactOptional(expression) }),
);
const exact = z.exactOptional(type);
const order = () => z.exactOptional(z.array(z.strictObject({ key: expression, descending: flag, exact: flag })));

const expression: z.ZodMiniType<Expression> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('none') }),
    z.strictObject({ kind: z.literal('boolean'), value: z.boolean() }),
    z.strictObject({ kind: z.literal('number'), value: decimal, percent: flag }),
    z.strictObject({ kind: z.enum(['text', 'date', 'datetime']), value: z.string() }),
    z.strictObject({ kind: z.enum(['variable', 'local']), name }),
    z.strictObject({ kind: z.literal('field'), of: expression, name }),
    z.strictObject({ kind: z.literal('list'), items: z.array(expression) }),
    z.strictObject({ kind: z.literal('record'), fields: z.array(z.strictObject({ name, value: expression })) }),
    z.strictObject({ kind: z.literal('if'), condition: expression, yes: expression, no: expression }),
    z.strictObject({
      kind: z.literal('each'),
      item: name,
      list: expression,
      where: z.exactOptional(expression),
      order: order(),
      value: expression,
      at,
    }),
    z.strictObject({
      kind: z.literal('shift'),
      op: z.enum(['+', '-']),
      moment: expression,
      amount: expression,
      unit: z.enum(['hours', 'days', 'weeks', 'months', 'years']),
      at,
    }),
    z.strictObject({
      kind: z.literal('operation'),
      op: z.enum(Object.keys(OPERATOR_ARITY) as Operator[]),
      args: z.array(expression),
      exact,
      at,
    }),
    z.strictObject({ kind: z.literal('call'), name, args: z.array(expression), exact, at }),
    z.strictObject({ kind: z.literal('too early'), name, first: date, date: expression }),
    z.strictObject({ kind: z.literal('lookup'), table: name, column: position, keys: z.array(expression) }),
  ]),
);

const described = {
  title: note,
  about: note,
  sources: z.array(z.strictObject({ file: z.string(), quote: z.string() })),
  place: z.strictObject({ file: note, line: position, column: position }),
};

const assertions = z.exactOptional(z.array(z.strictObject({ condition: expression, ...described })));
const because = z.exactOptional(
  z.array(z.strictObject({ text: z.string(), value: z.exactOptional(expression), type: z.exactOptional(type) })),
);

// Strict validators warn of a tuple without an end, so the loader itself checks the operator that comes first.
const cellTest = z.array(z.string()) as unknown as z.ZodMiniType<CellTest>;
const sheetColumns = z.array(
  z.strictObject({ heading: z.string(), type, cells: z.array(z.union([z.string(), z.array(cellTest)])) }),
);
const sheet = z.exactOptional(
  z.strictObject({
    file: name,
    firstMatch: flag,
    rowNumbers: z.array(position),
    tests: sheetColumns,
    results: sheetColumns,
  }),
);

// A hash is made of the keys in this order, so the keys of version 1 must keep theirs, and the rules must stay last.
const kbParts = {
  format: z.literal('hornbook'),
  version: z.literal([1, 2]),
  name: note,
  title: note,
  about: note,
  asOf: z.exactOptional(expression),
  inputs: z.array(field),
  variables: z.array(z.strictObject({ ...fieldParts, output: z.boolean(), list: note })),
  functions: z.array(z.strictObject({ name, parameters: z.array(field), body: expression, ...described })),
  tables: z.array(z.strictObject({ name, block, because, ...described, sheet })),
  requirements: assertions,
  ensures: assertions,
  blocks: z.exactOptional(
    z.array(
      z.strictObject({
        item: name,
        list: expression,
        block,
        where: z.exactOptional(expression),
        order: order(),
        ...described,
      }),
    ),
  ),
  rules: z.array(
    z.strictObject({
      id: name,
      kind: z.enum(['rule', 'row', 'define', 'default']),
      table: note,
      firstMatch: z.exactOptional(position),
      block,
      inForce: z.exactOptional(z.strictObject({ from: z.exactOptional(date), to: z.exactOptional(date) })),
      conditions: z.array(expression),
      conclusions: z.array(z.strictObject({ variable: name, action: z.enum(['set', 'add']), value: expression })),
      overrides: z.array(name),
      because,
      ...described,
    }),
  ),
};

/** The published JSON Schema of an exported knowledge base. */
export function kbJsonSchema(): object {
  const metadata = z.registry<{ id: string }>();
  metadata.add(type, { id: 'type' }).add(field, { id: 'field' }).add(expression, { id: 'expression' });
  const file: z.ZodMiniType<CompiledKb> = z.strictObject({
    ...kbParts,
    hash: z.exactOptional(z.string().check(z.regex(/^sha256:[\da-f]{64}$/))),
  });
  return { title: 'Hornbook knowledge base, format versions 1 and 2', ...z.toJSONSchema(file, { metadata }) };
}
