/**
 * The items that `for each` blocks go through, as the engine's `items.ts` has them.
 *
 * Each member of a list that may have unseen items is encoded twice. The exact item is right while the list is short.
 * The typical item is right for any item of a longer list: where it stands is left free, and what it reads of the
 * whole list does not depend on it. So the members stand for the unseen items in their concluded fields too.
 */
import type { ItemList } from '../../kb/blocks.ts';
import { and, FALSE, ite, not, type Term, TRUE, ZERO } from '../solver/terms.ts';
import { Copier } from './copies.ts';
import { someItem } from './equality.ts';
import { identityOf } from './same-items.ts';
import type { Settled } from './settle.ts';
import {
  either,
  fieldOf,
  fingerprint,
  hasValue,
  itemsOf,
  type ListBody,
  listIn,
  NONE,
  type Sym,
  scalar,
  termsIn,
  valued,
  withGaps,
} from './symbolic.ts';
import { truthOf } from './truth.ts';
import { belongTo, hasUnseen, variablesIn } from './unseen.ts';

/** What a set of rules is applied to: the whole case, or one item. */
export class Subject {
  /** By the name of the variable. */
  readonly settled = new Map<string, Settled>();
  readonly groups = new Map<ItemList, SymbolicGroup>();

  /** The list that it is an item of. */
  get list(): ItemList | undefined {
    return undefined;
  }

  /** How it sees a value of the whole case, or with `from` one of that item around it. */
  sees(sym: Sym, _from?: Subject): Sym {
    return sym;
  }

  /** The subjects inside it that are items of this list, whether exact or typical. */
  itemsOf(list: ItemList | undefined): Subject[] {
    if (!list || list === this.list) return [this];
    return this.itemsOf(list.parent).flatMap((owner) => owner.groups.get(list)?.items ?? []);
  }

  /** Its own group on the way down to a list. Undefined if it is itself what that list's rules are applied to. */
  groupTowards(list: ItemList | undefined): SymbolicGroup | undefined {
    if (!list || list === this.list) return undefined;
    return list.parent === this.list ? this.groups.get(list) : this.groupTowards(list.parent);
  }

  /** One value for each item of a list inside it, in lists that are nested as the items are. */
  map(list: ItemList | undefined, valueFor: (item: Subject) => Sym): Sym {
    return this.groupTowards(list)?.map((item) => item.map(list, valueFor)) ?? valueFor(this);
  }

  /** Whether some item of a list inside it passes a test. */
  some(list: ItemList | undefined, test: (item: Subject) => Term): Term {
    return this.groupTowards(list)?.some((item) => item.some(list, test)) ?? test(this);
  }
}

/** What items need of the `Encoding`. */
export interface ItemHost {
  concluded(item: SymbolicItem, field: string): Sym;
  /** The lists that are among the given fields of the items of this one. */
  givenInside(list: ItemList): ItemList[];
}

export class SymbolicItem extends Subject {
  readonly group: SymbolicGroup;
  readonly index: number;
  readonly isTypical: boolean;
  readonly identity: Term;
  readonly record: Sym;

  constructor(group: SymbolicGroup, index: number, given: Sym, isTypical: boolean, host: ItemHost) {
    super();
    this.group = group;
    this.index = index;
    this.isTypical = isTypical;
    this.identity = group.identities[index] ?? ZERO;
    const item = { identity: this.identity, concluded: (field: string) => host.concluded(this, field) };
    const record = given.body.kind === 'record' ? { ...given, body: { ...given.body, item } } : given;
    this.record = host.givenInside(group.list).reduce((value, list) => openList(list, value, 0, this, host), record);
  }

  override get list(): ItemList {
    return this.group.list;
  }

  /** It stands in for the items of a list that has a gap. */
  get isStandIn(): boolean {
    return this === this.group.standIn;
  }

  /** The items that hold it, from the outermost, and then itself. */
  get chain(): SymbolicItem[] {
    const { owner } = this.group;
    return [...(owner instanceof SymbolicItem ? owner.chain : []), this];
  }

  override sees(sym: Sym, from?: Subject): Sym {
    if (from === this) return sym;
    const seen = this.group.owner.sees(sym, from);
    return this.isTypical ? this.group.copier('outside').sym(seen) : seen;
  }
}

/** One list: that of the whole case, or that of one item of another list. */
export class SymbolicGroup {
  readonly list: ItemList;
  readonly owner: Subject;
  readonly value: Sym;
  /** Its items as they were given. It has none while it is none or has a gap. */
  readonly given: ListBody;
  readonly isLong: Term;
  readonly identities: Term[];
  readonly exact: SymbolicItem[];
  readonly typical: SymbolicItem[];
  readonly standIn: SymbolicItem | undefined;
  readonly #copiers = new Map<string, Copier>();

  constructor(list: ItemList, owner: Subject, value: Sym, host: ItemHost) {
    const body = listIn(value);
    const isThere = hasValue(value);
    const members = body.members.map(({ present, item }) => ({ present: and(isThere, present), item }));
    this.list = list;
    this.owner = owner;
    this.value = value;
    this.given = { ...body, members, unseen: ite(isThere, body.unseen, ZERO) };
    this.isLong = hasUnseen(this.given);
    const parts = [...termsIn(value), ...(owner instanceof SymbolicItem ? [owner.identity] : [])];
    const key = `${list.name} ${fingerprint(value)}`;
    this.identities = members.map((_, at) => identityOf(at, key, parts));
    if (owner instanceof SymbolicItem) belongTo(owner.identity, this.identities);
    const itemsAs = (isTypical: boolean) =>
      members.map(({ item }, at) => new SymbolicItem(this, at, item, isTypical, host));
    this.exact = itemsAs(false);
    this.typical = this.isLong === FALSE ? [] : itemsAs(true);
    const lacking = { ...NONE, gap: TRUE, cause: value.cause };
    this.standIn = value.gap === FALSE ? undefined : new SymbolicItem(this, -1, lacking, false, host);
  }

  get items(): SymbolicItem[] {
    return [...this.exact, ...this.typical, ...(this.standIn ? [this.standIn] : [])];
  }

  /** Whether the list has this item. An exact one counts only while the list is short. */
  has({ index, isTypical }: SymbolicItem): Term {
    return and(this.given.members[index]?.present ?? FALSE, isTypical ? this.isLong : not(this.isLong));
  }

  copier(purpose: 'outside' | 'earlier'): Copier {
    if (!this.#copiers.has(purpose)) {
      const own = variablesIn(this.typical.map(({ record }) => record)).filter(({ isOfItem }) => isOfItem);
      this.#copiers.set(purpose, new Copier(purpose, own));
    }
    return this.#copiers.get(purpose) as Copier;
  }

  some(test: (item: SymbolicItem) => Term): Term {
    const list = listIn(this.map((item) => scalar('boolean', test(item))));
    return someItem(list, itemsOf(list).map(truthOf)).value;
  }

  /** The list with another value in the place of each item. */
  map(valueFor: (item: SymbolicItem) => Sym): Sym {
    const members = this.given.members.map(({ present }, at) => {
      const [exact, typical] = [valueFor(this.exact[at] as SymbolicItem), this.typical[at]];
      return { present, item: typical ? either(this.isLong, valueFor(typical), exact) : exact };
    });
    return withGaps(valued({ ...this.given, members }), this.value);
  }
}

/**
 * Makes items of a list's records, and adds their group to `owner`. `holder` is the value that the first `taken` steps
 * to the list lead to. Gives it back with the items in place of the records. `outer` is the same value, with the gap
 * or the none of any record around it.
 */
export function openList(
  list: ItemList,
  holder: Sym,
  taken: number,
  owner: Subject,
  host: ItemHost,
  outer = holder,
): Sym {
  const step = list.steps[taken];
  const { body } = holder;
  if (step !== undefined && body.kind === 'record') {
    const inner = openList(list, body.fields.get(step) ?? NONE, taken + 1, owner, host, fieldOf(outer, step));
    return { ...holder, body: { ...body, fields: new Map(body.fields).set(step, inner) } };
  }
  const group = new SymbolicGroup(list, owner, outer, host);
  owner.groups.set(list, group);
  if (body.kind !== 'list') return holder;
  const { members } = listIn(group.map(({ record }) => record));
  const opened = body.members.map(({ present }, at) => ({ present, item: members[at]?.item ?? NONE }));
  return { ...holder, body: { ...body, members: opened } };
}
