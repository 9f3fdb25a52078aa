import { call } from '../../../../src/kb/build-expressions.ts';
import { withItemFields } from '../../../../src/kb/item-fields.ts';
import { markOf } from '../../../../src/kb/marks.ts';
import { type CompiledKb, type Expression, type Field, TODAY, type Type } from '../../../../src/kb/model.ts';
import { printExpression } from '../../../../src/kb/print.ts';
import { labelOf } from '../../../../src/kb/text.ts';
import { fieldsOf } from '../../../../src/kb/types.ts';
import type { Item } from '../../../../src/language/editing/item-lists.ts';
import { freeName } from '../../../../src/language/editing/write-declarations.ts';
import { cached } from '../../../../src/util/cache.ts';
import { nameFrom } from './typed-values.ts';

/** Something that a form can test or calculate with. */
export interface Subject {
  label: string;
  type: Type;
  expression: Expression;
  group: string;
  /** Rules give it its value, so it may have none. */
  isConcluded?: boolean | undefined;
}

/** Keyed by the text of each in a rule. */
export type Subjects = ReadonlyMap<string, Subject>;

const NUMBER: Type = { kind: 'number' };

/** The variable or item that an expression starts from. A record is a subject only through its fields. */
function variableOf(expression: Expression): string | undefined {
  if (expression.kind === 'field') return variableOf(expression.of);
  return expression.kind === 'variable' || expression.kind === 'local' ? expression.name : undefined;
}

/** What each item of a list is called inside a rule. It must not hide a variable that the rule may read. */
export function itemNameOf({ type }: Subject, outer: Subjects): string {
  const item = type.kind === 'list' ? type.item : type;
  const wanted = (item.kind === 'record' && nameFrom(item.name ?? '')) || 'item';
  return freeName(wanted, new Set([...outer.values()].flatMap(({ expression }) => variableOf(expression) ?? [])));
}

function partsOf(whole: Subject): Subject[] {
  const { type, label, expression: of, group, isConcluded } = whole;
  if (type.kind !== 'record') return type.kind === 'open' ? [] : [whole];
  const parts = type.fields.flatMap((field) =>
    partsOf({
      label: label ? `${label}: ${labelOf(field)}` : labelOf(field),
      type: type.optional ? { ...field.type, optional: true } : field.type,
      expression: { kind: 'field', of, name: field.name },
      group,
      isConcluded,
    }),
  );
  return type.optional && label ? [whole, ...parts] : parts;
}

function itemParts(list: Subject, outer: Subjects): Subject[] {
  if (list.type.kind !== 'list') return [];
  const { item: type } = list.type;
  const expression: Expression = { kind: 'local', name: itemNameOf(list, outer) };
  return partsOf({ label: type.kind === 'record' ? '' : 'The item', type, expression, group: `Of the item` });
}

/** The counts, totals and elapsed times that can be calculated from a list or a date. */
function measuresOf(subject: Subject, plain: Subjects): Subject[] {
  const { type, label, expression } = subject;
  const group = 'Counts and totals';
  const measure = (label: string, expression: Expression, type = NUMBER): Subject => ({
    label,
    type,
    expression,
    group,
  });
  if (type.kind === 'date' && printExpression(expression) !== TODAY) {
    const today: Expression = { kind: 'variable', name: TODAY };
    return ['Days', 'Months', 'Years'].map((unit) =>
      measure(`${unit} since ${label}`, call(`${unit.toLowerCase()}_between`, expression, today)),
    );
  }
  if (type.kind !== 'list') return [];
  const item = itemNameOf(subject, plain);
  const totals = itemParts(subject, plain)
    .filter((part) => part.type.kind === 'number')
    .map((part) =>
      measure(
        `Total ${part.expression.kind === 'local' ? '' : `${part.label} `}of ${label}`,
        call('sum', { kind: 'each', item, list: expression, value: part.expression }),
        { kind: 'number', ...markOf(part.type) },
      ),
    );
  return [measure(`Number of ${label}`, call('count', expression)), ...totals];
}

const keyed = (subjects: Subject[]): Subjects =>
  new Map(subjects.map((subject) => [printExpression(subject.expression), subject]));

/** `items` are those of the blocks that the rule stands in. */
export function subjectsOf(kb: Pick<CompiledKb, 'inputs' | 'variables'>, items: readonly Item[]): Subjects {
  const named = (fields: readonly Field[], group: string, isConcluded = false) =>
    fields.flatMap((field) =>
      partsOf({
        label: labelOf(field),
        type: field.type,
        expression: { kind: 'variable', name: field.name },
        group,
        isConcluded,
      }),
    );
  const ofItem = ({ name, type, concluded }: Item) =>
    fieldsOf(type).flatMap((field) =>
      partsOf({
        label: labelOf(field),
        type: field.type,
        expression: { kind: 'field', of: { kind: 'local', name }, name: field.name },
        group: `Of this ${labelOf({ name }).toLowerCase()}`,
        isConcluded: concluded.includes(field.name),
      }),
    );
  const today: Field = { name: TODAY, type: { kind: 'date' } };
  const fields = withItemFields(kb);
  const [inputs, variables] = [fields.slice(0, kb.inputs.length), fields.slice(kb.inputs.length)];
  const plain = [
    ...items.flatMap(ofItem),
    ...named([...inputs.filter(({ name }) => name !== TODAY), today], 'Inputs'),
    ...named(variables, 'Concluded by rules', true),
  ];
  const known = keyed(plain);
  return new Map([...known, ...keyed(plain.flatMap((subject) => measuresOf(subject, known)))]);
}

const inside = new WeakMap<Subject, Subjects>();

/** The parts of one item of a list, and then all that can be read outside it, except other lists. */
export function subjectsInside(list: Subject, outer: Subjects): Subjects {
  const all = () => [...keyed(itemParts(list, outer)), ...outer];
  return cached(inside, list, () => new Map(all().filter(([, { type }]) => type.kind !== 'list')));
}
