import { markOf, numberLike } from '../../kb/marks.ts';
import type { CompiledKb, Field, Type } from '../../kb/model.ts';
import { describeType } from '../../kb/print.ts';
import { fold, labelOf } from '../../kb/text.ts';
import { fieldsOf, itemOrSelf } from '../../kb/types.ts';
import { uniqueBy } from '../../util/collections.ts';
import { Exact } from '../solver/terms.ts';
import { type InputChange, type Pair, pairOf, type VersionComparison } from './difference.ts';

type NumberType = Type & { kind: 'number' };

const LISTED_RANGE = 1000;

function sharedChoices(a: string[] | undefined, b: string[] | undefined): string[] | undefined {
  const others = b && new Set(b.map(fold));
  return a && others ? a.filter((choice) => others.has(fold(choice))) : (a ?? b);
}

/** A number type in canonical form, so that two that accept the same values are equal. Undefined if it accepts none. */
function tidied({ whole, min, max, choices }: NumberType): NumberType | undefined {
  let [low, high] = [new Exact(min ?? -Infinity), new Exact(max ?? Infinity)];
  if (whole) [low, high] = [low.ceil(), high.floor()];
  if (low.gt(high)) return undefined;
  const ends = { ...(low.isFinite() && { min: low.toFixed() }), ...(high.isFinite() && { max: high.toFixed() }) };
  if (!choices) return { kind: 'number', ...(whole && { whole }), ...ends };
  const kept = choices
    .map((choice) => new Exact(choice))
    .filter((each) => each.gte(low) && each.lte(high) && (!whole || each.isInteger()));
  return kept.length > 0 ? { kind: 'number', choices: kept.map((each) => each.toFixed()) } : undefined;
}

function sharedNumbers(a: NumberType, b: NumberType): NumberType | undefined {
  const shared = tidied({
    kind: 'number',
    whole: a.whole ?? b.whole,
    min: Exact.max(a.min ?? -Infinity, b.min ?? -Infinity).toFixed(),
    max: Exact.min(a.max ?? Infinity, b.max ?? Infinity).toFixed(),
    choices: sharedChoices(a.choices, b.choices),
  });
  return shared && { ...shared, ...markOf(b) };
}

/** How to make one type of two that are of one kind. It looks at no items or fields, and gives undefined if it cannot. */
type Merge = (before: Type, after: Type) => Type | undefined;

function sharedValues(a: Type, b: Type): Type | undefined {
  if (a.kind === 'number' && b.kind === 'number') return sharedNumbers(a, b);
  if (a.kind !== 'text' || b.kind !== 'text') return { kind: a.kind } as Type;
  const choices = sharedChoices(a.choices, b.choices);
  const exact = choices ? (a.exact ?? b.exact) : b.exact;
  return choices?.length === 0 ? undefined : { kind: 'text', ...(choices && { choices }), ...(exact && { exact }) };
}

/** The values that both types accept. */
const inBoth: Merge = (a, b) => {
  const shared = sharedValues(a, b);
  return shared && a.optional && b.optional ? { ...shared, optional: true } : shared;
};

/** At least the values that either type accepts. */
export const inEither: Merge = (a, b) => {
  const [own, others] = [b, a].map((type) => ('choices' in type ? type.choices : undefined));
  const choices = own && others && uniqueBy([...own, ...others], fold);
  const optional = a.optional ?? b.optional;
  const marks = b.kind === 'number' ? markOf(b) : b.kind === 'text' && b.exact && { exact: true };
  return { kind: b.kind, ...marks, ...(choices && { choices }), ...(optional && { optional }) } as Type;
};

function mergedType(a: Type, b: Type, merge: Merge): Type | undefined {
  const merged = a.kind === b.kind ? merge(a, b) : undefined;
  if (merged?.kind === 'list' && a.kind === 'list' && b.kind === 'list') {
    const item = mergedType(a.item, b.item, merge);
    return item && { ...merged, item };
  }
  if (merged?.kind !== 'record') return merged;
  const { fields, unshared } = sharedFields({ before: fieldsOf(a), after: fieldsOf(b) }, merge);
  return unshared.length === 0 ? { ...merged, fields } : undefined;
}

/** The fields of either version, each with the values that both accept, or that `merge` gives. `unshared` have no such value. */
export function sharedFields(
  { before, after }: Pair<readonly Field[]>,
  merge = inBoth,
): { fields: Field[]; unshared: string[] } {
  const old = new Map(before.map((field) => [field.name, field]));
  const fields: Field[] = [];
  const unshared: string[] = [];
  for (const field of after) {
    const earlier = old.get(field.name);
    old.delete(field.name);
    const type = earlier ? mergedType(earlier.type, field.type, merge) : field.type;
    if (type) fields.push({ ...field, type });
    else unshared.push(field.name);
  }
  return { fields: [...fields, ...old.values()], unshared };
}

/** A key that is equal for two scalar types that accept the same facts. */
function acceptedBy(type: Type): string {
  const plain = (type.kind === 'number' && tidied(type)) || type;
  let choices = 'choices' in plain ? plain.choices : undefined;
  if (plain.kind === 'number' && plain.whole && Number(plain.max) - Number(plain.min) < LISTED_RANGE) {
    choices = Array.from({ length: Number(plain.max) - Number(plain.min) + 1 }, (_, at) =>
      new Exact(plain.min ?? 0).plus(at).toFixed(),
    );
  }
  const values = choices?.map(fold).sort() ?? (plain.kind === 'number' && [plain.whole, plain.min, plain.max]);
  return JSON.stringify([type.kind, type.optional, values]);
}

/** Something that both versions declare: a field, or the items of a list. */
export interface FieldInBoth extends Pair<Field> {
  /** The fields that lead to it, without any list on the way. */
  names: string[];
  label: string;
}

function partsInBoth(whole: FieldInBoth): FieldInBoth[] {
  const { names, label } = whole;
  const [before, after] = [whole.before.type, whole.after.type];
  if (before.kind === 'list' && after.kind === 'list') {
    const items = { before: { name: '', type: before.item }, after: { name: '', type: after.item } };
    const [item, ...fields] = partsInBoth({ ...items, names, label }) as [FieldInBoth];
    return [whole, { ...item, label: `Each item of ${label}` }, ...fields];
  }
  if (before.kind !== 'record' || after.kind !== 'record') return [whole];
  return [whole, ...fieldsInBoth({ before: before.fields, after: after.fields }, whole)];
}

/** With the fields and items inside them. */
export function fieldsInBoth({ before, after }: Pair<readonly Field[]>, owner?: FieldInBoth): FieldInBoth[] {
  const old = new Map(before.map((field) => [field.name, field]));
  return after.flatMap((field) => {
    const earlier = old.get(field.name);
    if (!earlier) return [];
    return partsInBoth({
      before: earlier,
      after: field,
      names: [...(owner?.names ?? []), field.name],
      label: owner ? `${owner.label}: ${labelOf(field)}` : labelOf(field),
    });
  });
}

const inputsInBoth = (kbs: Pair<CompiledKb>): FieldInBoth[] => fieldsInBoth(pairOf((side) => kbs[side].inputs));

function hasOtherCurrency(field: Pair<Field>): boolean {
  const { before, after } = pairOf((side) => markOf(field[side].type).currency);
  return !!before && !!after && before !== after;
}

const takesOtherValues = ({ before, after }: FieldInBoth): boolean =>
  acceptedBy(before.type) !== acceptedBy(after.type);

/** The inputs that take other values than they did, anywhere inside them. */
export const retypedInputs = (kbs: Pair<CompiledKb>): string[] => [
  ...new Set(inputsInBoth(kbs).flatMap((field) => (takesOtherValues(field) ? field.names.slice(0, 1) : []))),
];

/** Of the `harmless` inputs, only a change of currency counts. */
export function changedInputs(kbs: Pair<CompiledKb>, harmless: readonly string[] = []): InputChange[] {
  return inputsInBoth(kbs).flatMap((field) => {
    if ((!takesOtherValues(field) || harmless.includes(field.names[0] as string)) && !hasOtherCurrency(field))
      return [];
    const { before, after } = pairOf(
      (side) => describeType(field[side].type) + (field[side].type.optional ? ' or none' : ''),
    );
    const message = `${field.label} had to be ${before}, and must now be ${after}, so one version refuses facts that the other takes.`;
    return { kind: 'type', name: field.names.join('.'), message };
  });
}

/** A sentence for each number that has become money or a percentage, or has ceased to be. */
export function changedMarks(kbs: Pair<CompiledKb>): string[] {
  return inputsInBoth(kbs).flatMap((field) => {
    if (field.before.type.kind !== field.after.type.kind || hasOtherCurrency(field)) return [];
    const { before, after } = pairOf((side) => describeType(numberLike(field[side].type)));
    return before === after
      ? []
      : `${field.label} was ${before}, and is now ${after}. That changes no value, but a sheet may have to write it differently.`;
  });
}

/** The same figure in another currency is another answer. */
export function outputsInOtherCurrency(kbs: Pair<CompiledKb>): VersionComparison['outputs'] {
  const outputs = pairOf((side) => kbs[side].variables.filter(({ output }) => output));
  return fieldsInBoth(outputs)
    .filter(hasOtherCurrency)
    .map((field) => {
      const { before, after } = pairOf((side) => markOf(field[side].type).currency);
      return {
        variable: field.names[0] as string,
        message: `${field.label} was in ${before}, and is now in ${after}.`,
      };
    });
}

/** Each input and each field inside one, by the name that a variable in its place would have. */
function givenIn(fields: readonly Field[], prefix = ''): [string, Field][] {
  return fields.flatMap((field) => {
    const path = prefix + field.name;
    const inside = givenIn(fieldsOf(itemOrSelf(field.type)), field.type.kind === 'list' ? `${path}[].` : `${path}.`);
    return [[path, field], ...inside];
  });
}

/** A fact that names a concluded variable is refused, where one that names nothing is only ignored. */
export function inputsNowConcluded({ before, after }: Pair<CompiledKb>): InputChange[] {
  const among = ({ inputs }: CompiledKb, { variables }: CompiledKb, words: string) =>
    givenIn(inputs)
      .filter(([path]) => variables.some(({ name }) => name === path))
      .map(([name, input]): InputChange => ({ kind: 'type', name, message: `${labelOf(input)} ${words}` }));
  return [
    ...among(before, after, 'was an input and is now concluded by the rules, so facts that give it are refused.'),
    ...among(after, before, 'was concluded by the rules and is now an input, so callers must give it.'),
  ];
}
