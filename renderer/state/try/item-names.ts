/** What Try calls items and their facts: "Line 2" in the form, and so also in the results. */
import { findFact, typeAt } from '../../../src/engine/facts/fact-paths.ts';
import type { Field, Type } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { fieldNamed } from '../../../src/kb/types.ts';
import { cached } from '../../../src/util/cache.ts';

/** Such as "Line". `otherwise` is for items whose record has no name. */
export const itemNoun = (item: Type | undefined, otherwise = 'item'): string =>
  labelOf({ name: (item?.kind === 'record' && item.name) || otherwise });

/** The name of the items' record, for each list anywhere in a type. */
function listedRecords(type: Type): (string | undefined)[] {
  if (type.kind === 'record') return type.fields.flatMap((field) => listedRecords(field.type));
  if (type.kind !== 'list') return [];
  return [type.item.kind === 'record' ? type.item.name : undefined, ...listedRecords(type.item)];
}

const recordsListedIn = new WeakMap<readonly Field[], (string | undefined)[]>();

/** Whether "Person 2" would say enough, because only one list holds such records. */
function isNameEnough(fields: readonly Field[], item: Type): boolean {
  const listed = cached(recordsListedIn, fields, () => fields.flatMap(({ type }) => listedRecords(type)));
  return item.kind === 'record' && !!item.name && listed.indexOf(item.name) === listed.lastIndexOf(item.name);
}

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
      const noun = itemNoun(holder.item);
      const name = isNameEnough(fields, holder.item)
        ? noun
        : [own.join(': '), noun.toLowerCase()].filter(Boolean).join(', ');
      items.push(`${name} ${step + 1}`);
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
