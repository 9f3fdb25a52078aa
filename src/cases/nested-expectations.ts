/** Turns `lines: [{ paid: 0 }]`, and any other spelling of an item's field, into the path `lines[1].paid`. */
import { pathText } from '../data/values/names.ts';
import { type FactPath, valueAt } from '../engine/facts/fact-paths.ts';
import { isRecord, type JsonObject, setEntry } from '../kb/json.ts';
import { counted, ticked } from '../util/wording.ts';
import type { ItemPaths } from './item-paths.ts';

type Steps = FactPath['steps'];

export interface FlatExpectations {
  written: Record<string, unknown>;
  problems: string[];
}

/** A list that the rules build keeps the fields that it was built with, as its own expected value. */
export function flatExpectations(
  given: Record<string, unknown>,
  part: 'expect' | 'status',
  facts: JsonObject,
  items: ItemPaths,
): FlatExpectations {
  const flat: FlatExpectations = { written: {}, problems: [] };

  function keep(key: string, value: unknown): void {
    if (Object.hasOwn(flat.written, key)) flat.problems.push(`${ticked(key)} is given twice under ${ticked(part)}`);
    setEntry(flat.written, key, value);
  }

  /** A shorter list would leave open which items it is about. */
  function checkLength(steps: Steps, { length }: unknown[]): void {
    const list = valueAt(facts, steps);
    const count = Array.isArray(list) ? list.length : 0;
    if (count === length) return;
    flat.problems.push(
      `${ticked(pathText(steps))} has ${counted(length, 'item')} under ${ticked(part)}, and ${count} among the facts; list them all, with {} for one that is not judged`,
    );
  }

  const opens = (steps: Steps, value: unknown): boolean =>
    items.inside(pathText(steps)).length > 0 &&
    (items.isList(pathText(steps)) ? Array.isArray(value) : isRecord(value));

  /** Takes out what is concluded for the items inside a value, and gives what is left of it. */
  function rest(steps: Steps, value: unknown): unknown {
    if (!opens(steps, value)) return value;
    const owner = items.concludedAt(steps)?.path;
    if (Array.isArray(value)) {
      if (!owner) checkLength(steps, value);
      return value.map((item, at) => {
        if (owner && part === 'expect') return rest([...steps, at], item);
        return item === null || take(pathText([...steps, at]), item);
      });
    }
    return Object.fromEntries(
      Object.entries(value as object).flatMap(([name, field]) => {
        const key = `${pathText(steps)}.${name}`;
        const inner = items.stepsOf(key);
        const isOwn = part === 'expect' && owner && (!inner || items.concludedAt(inner)?.path === owner);
        if (isOwn) return [[name, inner ? rest(inner, field) : field]];
        take(key, field);
        return [];
      }),
    );
  }

  function take(key: string, value: unknown): void {
    const steps = items.stepsOf(key);
    const path = steps && (items.named(key) || items.isList(pathText(steps))) ? pathText(steps) : key;
    if (!steps || !opens(steps, value)) {
      keep(path, value);
      return;
    }
    const left = rest(steps, value);
    const isEmpty = isRecord(left) && Object.keys(left).length === 0;
    if (part === 'expect' && items.concludedAt(steps) && !isEmpty) keep(path, left);
  }

  for (const [key, value] of Object.entries(given)) take(key, value);
  return flat;
}
