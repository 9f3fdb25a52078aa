/** What Try calls items and their facts: "Line 2" in the form, and so also in the results. */
import { findFact, typeAt } from '../../../src/engine/facts/fact-paths.ts';
import type { Field, Type } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { fieldNamed } from '../../../src/kb/types.ts';

/** Such as "Line". `otherwise` is for items whose record has no name. */
export const itemNoun = (item: Type | undefined, otherwise = 'item'): string =>
  labelOf({ name: (item?.kind === 'record' && item.name) || otherwise });

/** `owner` is like "Order 1, Line 2", and `own` is the rest, like "Amount". Either may be empty. */
export function namesAt(fields: readonly Field[], path: string): { owner: string; own: string } {
  const steps = findFact(fields, path)?.steps;
  if (!steps) return { owner: '', own: path };
  const items: string[] = [];
  let own: string[] = [];
  for (const [at, step] of steps.entries()) {
    const holder = typeAt(fields, steps.slice(0, at));
    if (typeof step === 'string') own.push(labelOf(fieldNamed(holder, step) ?? { name: step }));
    else if (holder?.kind === 'list') {
      const isNamed = holder.item.kind === 'record' && holder.item.name;
      items.push(`${isNamed ? itemNoun(holder.item) : [...own, 'item'].join(', ')} ${step + 1}`);
      own = [];
    }
  }
  return { owner: items.join(', '), own: own.join(': ') };
}

/** Such as "Line 2: Amount". */
export function labelAt(fields: readonly Field[], path: string): string {
  const { owner, own } = namesAt(fields, path);
  return [owner, own].filter(Boolean).join(': ');
}

/** Whether a path is that of this item, or of something in it. */
export const isInside = (path: string | undefined, item: string): boolean => path?.startsWith(item) ?? false;

/** Where a path leads once the item at `position` has left `list`. Undefined if it led into that item. */
export function afterRemoval(path: string, list: string, position: number): string | undefined {
  const [, written, rest] = (path.startsWith(list) && /^\[(\d+)\](.*)$/s.exec(path.slice(list.length))) || [];
  if (written === undefined || Number(written) < position) return path;
  return Number(written) === position ? undefined : `${list}[${Number(written) - 1}]${rest}`;
}
