import { entry, isObject, setEntry } from '../kb/json.ts';
import type { Field, Type } from '../kb/model.ts';
import { labelOf } from '../kb/text.ts';

/** Where a path such as `bags[2].weight` leads. Positions in `steps` count from 0. */
export interface FactPath {
  steps: (string | number)[];
  field: Field;
  label: string;
}

function follow(type: Type, rest: string, soFar: FactPath): FactPath | undefined {
  if (rest === '') return soFar;
  if (type.kind === 'record' && rest.startsWith('.')) return findFact(type.fields, rest.slice(1), soFar);
  const [bracket, position] = /^\[([1-9]\d{0,5})\]/.exec(rest) ?? [];
  if (type.kind !== 'list' || !bracket) return undefined;
  return follow(type.item, rest.slice(bracket.length), {
    steps: [...soFar.steps, Number(position) - 1],
    field: { name: soFar.field.name, type: type.item },
    label: `${soFar.label}, item ${position}`,
  });
}

/** Guided by the declared names, which may themselves hold dots and brackets. */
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

export function valueAt(facts: unknown, steps: FactPath['steps']): unknown {
  return steps.reduce<unknown>((parent, step) => {
    if (typeof step === 'number') return Array.isArray(parent) ? parent[step] : step === 0 ? parent : undefined;
    return isObject(parent) ? entry(parent, step) : undefined;
  }, facts);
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

/** A copy with one value replaced; `undefined` makes it unknown. */
export function withValueAt(facts: unknown, steps: FactPath['steps'], value: unknown): unknown {
  const [step, ...rest] = steps;
  if (step === undefined) return value;
  const inner = withValueAt(valueAt(facts, [step]), rest, value);
  if (typeof step === 'number') {
    const items = Array.isArray(facts) ? facts : facts === undefined || facts === null ? [] : [facts];
    return Array.from({ length: Math.max(items.length, step + 1) }, (_, at) => (at === step ? inner : items[at]));
  }
  const fields = isObject(facts) ? { ...facts } : {};
  if (inner === undefined) delete fields[step];
  else setEntry(fields, step, inner);
  return fields;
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
