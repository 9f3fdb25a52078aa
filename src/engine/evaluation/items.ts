/** The items that `for each` blocks go through in one decision. */
import type { ItemList } from '../../kb/blocks.ts';
import { type Gap, isGap, type RuntimeValue } from '../../kb/values.ts';
import { type ConcludedField, MarkedRecord, type Trail, withFields } from '../facts/marked-record.ts';

/** What the program knows of a list before any facts are given. */
export interface PreparedList {
  list: ItemList;
  /** The fields that rules conclude for its items. */
  fields: Set<string>;
  /** The lists that are among the given fields of its items. */
  givenInside: PreparedList[];
}

/** One list of one decision: that of the whole case, or that of one item of another list. */
export class ItemGroup {
  readonly prepared: PreparedList;
  readonly owner: Item | undefined;
  /** While the list is unknown or has failed, one item stands in for all, and its value is that gap. */
  readonly items: Item[] = [];
  readonly gap: Gap | undefined;
  /** The assumptions behind the list itself. */
  readonly trail: Trail | undefined;

  constructor(prepared: PreparedList, owner: Item | undefined, value: RuntimeValue, trail: Trail | undefined) {
    this.prepared = prepared;
    this.owner = owner;
    this.trail = trail;
    this.gap = isGap(value) ? value : undefined;
    // A list that is none has no items.
    const values = this.gap ? [this.gap] : Array.isArray(value) ? value : [];
    for (const each of values) this.items.push(new Item(this, this.items.length, each));
  }

  /** Such as `lines` or `orders[2].lines`. Inside a list that is unknown, it is the path of that list. */
  get path(): string {
    const { owner } = this;
    if (owner?.group.gap) return owner.path;
    return `${owner ? `${owner.path}.` : ''}${this.prepared.list.steps.join('.')}`;
  }
}

export class Item {
  readonly group: ItemGroup;
  /** Its place in the list as that was given, from 0. */
  readonly index: number;
  /** Its record, or the gap that stands in its place. */
  readonly value: RuntimeValue;
  readonly fields = new Map<string, ConcludedField>();
  groups: Map<ItemList, ItemGroup> | undefined;

  constructor(group: ItemGroup, index: number, given: RuntimeValue) {
    this.group = group;
    this.index = index;
    let value = given;
    if (given instanceof Map) {
      // A copy, since a constant is shared by all decisions, and a list may hold one record twice.
      const record = new MarkedRecord(given);
      record.assumed = given instanceof MarkedRecord ? given.assumed : undefined;
      record.item = this;
      value = record;
    }
    for (const inside of group.prepared.givenInside) {
      this.groups ??= new Map();
      value = openList(inside, value, 0, this, this.groups, group.trail);
    }
    this.value = value;
  }

  /** Such as `lines[2]`, or that of the list if this stands in for its items. */
  get path(): string {
    return this.group.gap ? this.group.path : `${this.group.path}[${this.index + 1}]`;
  }

  get isInKnownItem(): boolean {
    const { owner } = this.group;
    return owner !== undefined && (!owner.group.gap || owner.isInKnownItem);
  }

  /** This item, or the one around it, that is in the list. Undefined if there is none, as for the whole case. */
  within(list: ItemList | undefined): Item | undefined {
    return this.group.prepared.list === list ? this : this.group.owner?.within(list);
  }

  concluded(field: string): ConcludedField | undefined {
    const found = this.fields.get(field);
    // To answer none here would be a silent wrong answer.
    if (!found && this.group.prepared.fields.has(field))
      throw new TypeError(`${this.path}.${field} was read too early`);
    return found;
  }
}

/** For two equal values. Items with equal given fields may differ in their concluded ones, so one cannot stand for another. */
export function holdSameItems(a: RuntimeValue | undefined, b: RuntimeValue | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.every((part, at) => holdSameItems(part, b[at]));
  if (!(a instanceof Map && b instanceof Map)) return true;
  if (a instanceof MarkedRecord && b instanceof MarkedRecord && a.item && b.item) return a.item === b.item;
  return [...a].every(([name, part]) => holdSameItems(part, b.get(name)));
}

/**
 * Makes items of a list's records, and adds them to `groups`. `holder` is the value that the first `taken` steps to the list
 * lead to. Gives it back with the items in place of the records, so that whatever reads it gets the same items.
 */
export function openList(
  prepared: PreparedList,
  holder: RuntimeValue,
  taken: number,
  owner: Item | undefined,
  groups: Map<ItemList, ItemGroup>,
  trail: Trail | undefined,
): RuntimeValue {
  const step = prepared.list.steps[taken];
  if (step !== undefined && holder instanceof Map) {
    const assumed = holder instanceof MarkedRecord ? holder.assumed?.get(step) : undefined;
    const behind = assumed === undefined ? trail : [assumed, ...(trail ?? [])];
    const inner = openList(prepared, holder.get(step) ?? null, taken + 1, owner, groups, behind);
    return withFields(holder, [...holder, [step, inner]]);
  }
  const group = new ItemGroup(prepared, owner, holder, trail);
  groups.set(prepared.list, group);
  return Array.isArray(holder) ? group.items.map(({ value }) => value) : holder;
}
