/** How each version sees the facts that are given to both. */
import { allParts, expressionsIn, isOperation } from '../../kb/expressions.ts';
import { entry, isRecord, type Json, type JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Expression, Field, Type } from '../../kb/model.ts';
import { ownNameOf } from '../../kb/text.ts';
import { fieldNamed, fieldsOf } from '../../kb/types.ts';

function ownPart(type: Type, value: Json): Json {
  if (type.kind === 'list' && Array.isArray(value)) return value.map((item) => ownPart(type.item, item));
  return type.kind === 'record' && isRecord(value) ? ownFacts(type.fields, value as JsonObject) : value;
}

/** Without the inputs and fields that only the other version has, since this one may conclude them. */
export const ownFacts = (fields: readonly Field[], facts: JsonObject): JsonObject =>
  Object.fromEntries(
    fields.flatMap(({ name, type }) => {
      const value = entry(facts, name);
      return value === undefined ? [] : [[name, ownPart(type, value)]];
    }),
  );

const innermost = (type: Type): Type => (type.kind === 'list' ? innermost(type.item) : type);

const withInner = (fields: readonly Field[]): Field[] =>
  fields.flatMap((field) => [field, ...withInner(fieldsOf(innermost(field.type)))]);

/** Whether the rules may compare whole records, and so tell whether one has a field that they never read. */
function mayCompareRecords(kb: CompiledKb): boolean {
  const parts = allParts(expressionsIn(kb));
  const declared = withInner([...kb.inputs, ...kb.variables, ...kb.functions.flatMap(({ parameters }) => parameters)]);
  const mayBeRecord = new Set([
    ...declared.flatMap((field) => (innermost(field.type).kind === 'record' ? ownNameOf(field) : [])),
    ...parts.flatMap((part) => (part.kind === 'record' ? part.fields.map(({ name }) => name) : [])),
  ]);
  const isPlain = (part: Expression): boolean => {
    if (part.kind === 'variable' || part.kind === 'field') return !mayBeRecord.has(part.name);
    if (part.kind === 'list') return part.items.every(isPlain);
    if (part.kind === 'each') return isPlain(part.value);
    return !['local', 'call', 'record', 'if'].includes(part.kind);
  };
  const compares = (part: Expression) =>
    isOperation(part, '=', '!=', 'in', 'subset') || (part.kind === 'call' && part.name === 'distinct');
  return parts.some((part) => compares(part) && 'args' in part && !part.args.some(isPlain));
}

/**
 * A version's inputs as they are encoded. Where it can make no difference, their records also have the fields that only
 * the other version declares. Both then go through the very same items, which a proof for long lists needs.
 */
export function inputsAsEncoded(kb: CompiledKb, shared: readonly Field[]): Field[] {
  if (mayCompareRecords(kb)) return kb.inputs;
  const concluded = new Set(kb.variables.map(({ name }) => name));
  const widened = (own: Type, whole: Type | undefined, path: string): Type => {
    if (own.kind === 'list' && whole?.kind === 'list')
      return { ...own, item: widened(own.item, whole.item, `${path}[]`) };
    if (own.kind !== 'record' || whole?.kind !== 'record') return own;
    const fields = whole.fields.flatMap((field) => {
      const [mine, place] = [fieldNamed(own, field.name), `${path}.${field.name}`];
      if (mine) return { ...mine, type: widened(mine.type, field.type, place) };
      return concluded.has(place) ? [] : field;
    });
    return { ...own, fields };
  };
  const types = new Map(shared.map(({ name, type }) => [name, type]));
  return kb.inputs.map((input) => ({ ...input, type: widened(input.type, types.get(input.name), input.name) }));
}
