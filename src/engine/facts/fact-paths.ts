import { entry, isObject, setEntry } from '../../kb/json.ts';
import { MAX_LIST_LENGTH, withCommas } from '../../kb/limits.ts';
import type { Field, Type } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { fieldNamed } from '../../kb/types.ts';
import { pushTo } from '../../util/collections.ts';
import { isUnknownFact, UNKNOWN_FACT } from './assumed.ts';

/** Where a path such as `bags[2].weight` leads. Positions in `steps` count from 0. */
export interface FactPath {
  steps: (string | number)[];
  field: Field;
  label: string;
}

/**
 * How many list items one set of paths may skip. Each skipped item is created and asked for, so `bags[999999]` is
 * costly.
 */
const MAX_SKIPPED_ITEMS = 1000;

function follow(type: Type, rest: string, soFar: FactPath): FactPath | undefined {
  if (rest === '') return soFar;
  if (type.kind === 'record' && rest.startsWith('.')) return findFact(type.fields, rest.slice(1), soFar);
  const [bracket, position] = /^\[([1-9]\d*)\]/.exec(rest) ?? [];
  if (type.kind !== 'list' || !bracket) return undefined;
  return follow(type.item, rest.slice(bracket.length), {
    // Every position past the longest list is refused alike.
    steps: [...soFar.steps, Math.min(Number(position) - 1, MAX_LIST_LENGTH)],
    field: { name: soFar.field.name, type: type.item },
    label: `${soFar.label}, item ${position}`,
  });
}

/** Resolves a path by the declared names rather than by splitting it, since a name may hold dots and brackets. */
export function findFact(fields: readonly Field[], path: string, parent?: FactPath): FactPath | undefined {
  const exact = fields.find(({ name }) => name === path);
  for (const field of exact ? [exact] : fields.filter(({ name }) => path.startsWith(name))) {
    const found = follow(field.type, path.slice(field.name.length), {
      steps: [...(parent?.steps ?? []), field.name],
      field,
      label: parent ? `${parent.label}: ${labelOf(field)}` : labelOf(field),
    });
    if (found) return found;
  }
  return undefined;
}

export const NO_SUCH_POSITION = 'names no item: positions are written 1, 2, 3 and so on';

/** Whether a path is sound but for a position such as `[0]`. To ignore it would decide on a list that lacks an item. */
export const hasBadPosition = (fields: readonly Field[], path: string): boolean =>
  !findFact(fields, path) && !!findFact(fields, path.replace(/\[[-\d]+\]/g, '[1]'));

export function valueAt(facts: unknown, steps: FactPath['steps']): unknown {
  return steps.reduce<unknown>((parent, step) => {
    if (typeof step === 'number') return Array.isArray(parent) ? parent[step] : step === 0 ? parent : undefined;
    return isObject(parent) ? entry(parent, step) : undefined;
  }, facts);
}

/** The declared type at the end of these steps. */
export function typeAt(fields: readonly Field[], steps: FactPath['steps']): Type | undefined {
  let type: Type | undefined = { kind: 'record', fields: fields as Field[] };
  for (const step of steps) type = type?.kind === 'list' ? type.item : fieldNamed(type, step)?.type;
  return type;
}

/** Whether the path leads through a record or list that the facts say is absent. */
export function isInsideNone(inputs: readonly Field[], facts: unknown, steps: FactPath['steps']): boolean {
  let type: Type | undefined = { kind: 'record', fields: [...inputs] };
  return steps.slice(0, -1).some((step, at) => {
    if (type?.kind === 'record') type = type.fields.find(({ name }) => name === step)?.type;
    else if (type?.kind === 'list') type = type.item;
    return type?.optional && valueAt(facts, steps.slice(0, at + 1)) === null;
  });
}

/** A single value stands for a list of one. */
const itemsIn = (list: unknown): unknown[] =>
  Array.isArray(list) ? list : list === undefined || list === null ? [] : [list];

/**
 * A copy with one value replaced; `undefined` makes it unknown. To write many values, pass the same `copies` each
 * time: a list or record that an earlier call copied is then changed in place.
 */
export function withValueAt(facts: unknown, steps: FactPath['steps'], value: unknown, copies?: Set<unknown>): unknown {
  const [step, ...rest] = steps;
  if (step === undefined) return value;
  // The rest of something that is marked as unknown stays so, and is not assumed.
  const filler = isUnknownFact(facts) ? UNKNOWN_FACT : undefined;
  const there = valueAt(facts, [step]);
  const inner = withValueAt(there === undefined ? filler : there, rest, value, copies);
  if (typeof step === 'number') {
    const items = Array.isArray(facts) && copies?.has(facts) ? facts : [...itemsIn(facts)];
    while (items.length < step) items.push(filler);
    items[step] = inner;
    copies?.add(items);
    return items;
  }
  const fields = !isObject(facts) ? {} : copies?.has(facts) ? facts : { ...facts };
  if (inner === undefined) delete fields[step];
  else setEntry(fields, step, inner);
  copies?.add(fields);
  return fields;
}

export const TOO_FAR = `is too far past the end of its list: paths may pass over ${withCommas(MAX_SKIPPED_ITEMS)} items in all, which is the limit; check the position, or give the items before it`;

interface Write {
  steps: FactPath['steps'];
  value: unknown;
}

/**
 * If these writes together would pass over too many items of lists, the one that goes furthest. It makes no item,
 * and the order of the writes does not matter.
 */
export function tooFarPastEnd<Each extends Write>(facts: unknown, writes: readonly Each[]): Each | undefined {
  let skipped = 0;
  let furthest: { gap: number; write: Each } | undefined;

  /** `below` are the writes whose first `depth` steps lead to `there`. */
  function count(there: unknown, below: readonly Each[], depth: number): void {
    const byStep = new Map<string | number, Each[]>();
    let whole = there;
    for (const write of below) {
      const step = write.steps[depth];
      if (step === undefined) whole = write.value;
      else pushTo(byStep, step, write);
    }
    let end = itemsIn(whole).length;
    for (const position of [...byStep.keys()].filter((step) => typeof step === 'number').sort((a, b) => a - b)) {
      if (position < end) continue;
      const gap = position - end;
      skipped += gap;
      if (gap > (furthest?.gap ?? 0)) furthest = { gap, write: byStep.get(position)?.[0] as Each };
      end = position + 1;
    }
    for (const [step, further] of byStep) count(valueAt(whole, [step]), further, depth + 1);
  }

  count(facts, writes, 0);
  return skipped > MAX_SKIPPED_ITEMS ? furthest?.write : undefined;
}

/** The paths of the list items that are there but unknown. */
export function unknownItems(data: unknown, path: string): string[] {
  if (isObject(data)) {
    return Object.entries(data).flatMap(([name, field]) => unknownItems(field, path ? `${path}.${name}` : name));
  }
  if (!Array.isArray(data)) return [];
  return Array.from(data).flatMap((item, at) => {
    const itemPath = `${path}[${at + 1}]`;
    return item === undefined ? [itemPath] : unknownItems(item, itemPath);
  });
}
