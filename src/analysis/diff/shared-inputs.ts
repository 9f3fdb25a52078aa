import type { CompiledKb, Field, Type } from '../../kb/model.ts';
import { describeType } from '../../kb/print.ts';
import { fold, labelOf } from '../../kb/text.ts';
import { Exact } from '../solver/terms.ts';
import type { Pair, VersionComparison } from './difference.ts';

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
  return tidied({
    kind: 'number',
    whole: a.whole ?? b.whole,
    min: Exact.max(a.min ?? -Infinity, b.min ?? -Infinity).toFixed(),
    max: Exact.min(a.max ?? Infinity, b.max ?? Infinity).toFixed(),
    choices: sharedChoices(a.choices, b.choices),
  });
}

function sharedValues(a: Type, b: Type): Type | undefined {
  if (a.kind === 'number' && b.kind === 'number') return sharedNumbers(a, b);
  if (a.kind === 'text' && b.kind === 'text') {
    const choices = sharedChoices(a.choices, b.choices);
    return choices?.length === 0 ? undefined : { kind: 'text', ...(choices && { choices }) };
  }
  if (a.kind === 'list' && b.kind === 'list') {
    const item = sharedType(a.item, b.item);
    return item && { kind: 'list', item };
  }
  if (a.kind === 'record' && b.kind === 'record') {
    const { fields, unshared } = sharedFields({ before: a.fields, after: b.fields });
    return unshared.length === 0 ? { kind: 'record', fields } : undefined;
  }
  return a.kind === b.kind ? ({ kind: a.kind } as Type) : undefined;
}

/** The values that both types accept, or undefined if there are none. */
function sharedType(a: Type, b: Type): Type | undefined {
  const shared = sharedValues(a, b);
  return shared && a.optional && b.optional ? { ...shared, optional: true } : shared;
}

/** The fields of either version, each with the values that both accept. `unshared` have no such value. */
export function sharedFields({ before, after }: Pair<readonly Field[]>): { fields: Field[]; unshared: string[] } {
  const old = new Map(before.map((field) => [field.name, field]));
  const fields: Field[] = [];
  const unshared: string[] = [];
  for (const field of after) {
    const earlier = old.get(field.name);
    old.delete(field.name);
    const type = earlier ? sharedType(earlier.type, field.type) : field.type;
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

function changesIn(name: string, label: string, before: Type, after: Type): VersionComparison['inputs'] {
  if (acceptedBy(before) !== acceptedBy(after)) {
    const message = `${label} had to be ${describeType(before)}, and must now be ${describeType(after)}, so one version refuses facts that the other takes.`;
    return [{ name, message }];
  }
  if (before.kind === 'list' && after.kind === 'list')
    return changesIn(name, `Each item of ${label}`, before.item, after.item);
  if (before.kind !== 'record' || after.kind !== 'record') return [];
  return changedInputs({ before: before.fields, after: after.fields }, `${name}.`, `${label}: `);
}

export function changedInputs(
  { before, after }: Pair<readonly Field[]>,
  path = '',
  owner = '',
): VersionComparison['inputs'] {
  const old = new Map(before.map(({ name, type }) => [name, type]));
  return after.flatMap((field) => {
    const type = old.get(field.name);
    return type ? changesIn(path + field.name, owner + labelOf(field), type, field.type) : [];
  });
}

/** A fact that names a concluded variable is refused, where one that names nothing is only ignored. */
export function inputsNowConcluded({ before, after }: Pair<CompiledKb>): VersionComparison['inputs'] {
  const among = ({ inputs }: CompiledKb, { variables }: CompiledKb, words: string) =>
    inputs
      .filter(({ name }) => variables.some((variable) => variable.name === name))
      .map((input) => ({ name: input.name, message: `${labelOf(input)} ${words}` }));
  return [
    ...among(before, after, 'was an input and is now concluded by the rules, so facts that give it are refused.'),
    ...among(after, before, 'was concluded by the rules and is now an input, so callers must give it.'),
  ];
}
