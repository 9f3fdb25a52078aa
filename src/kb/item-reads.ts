/**
 * Finds which concluded fields of items an expression reads. An item keeps its identity through filters, variables and
 * calls, so `x.paid` reads `lines[].paid` wherever `x` can be an item of `lines`. This follows records from where they
 * are given or built to where they are read. It needs no types, so the loader can use it too.
 */
import { cached } from '../util/cache.ts';
import { pushTo } from '../util/collections.ts';
import type { Blocks, ItemList, LinkedBlock } from './blocks.ts';
import { itemAskedAbout } from './built-ins.ts';
import { filterAndKeysOf, type Logic, partsOf, valuesInMessage } from './expressions.ts';
import { MAX_NESTING, MAX_TERMS, MAX_TYPE_NESTING } from './limits.ts';
import type { Expression, ExpressionOf, Formula, Rule } from './model.ts';

/** How a rule came by an item: it is the one that a block is at, or part of that, or is in the block's `before`. */
export interface Route {
  block: LinkedBlock;
  isEarlier: boolean;
}

export interface Read {
  name: string;
  route?: Route | undefined;
}

/** One thing that a value, or a field somewhere in it, may be. A list is not told apart from its items. */
interface Origin {
  /** The fields that lead to it. */
  path: readonly string[];
  /** Such as `applicant`, `lines[]` or `lines[].owner`. It is empty for a record that rules build, unless it is an item. */
  place: string;
  /** It is among the facts, so its fields have places too. */
  isGiven: boolean;
  route?: Route | undefined;
}

type Locals = ReadonlyMap<string, { origins: Origin[]; block?: LinkedBlock }>;

/** What one walk has found so far, and what each call gave for the values that it was given. */
interface Walk {
  reads: Read[];
  calls: Map<string, Origin[]>;
  active: Set<Formula>;
}

const NOTHING: Origin[] = [];
const NO_NAMES: ReadonlySet<string> = new Set();
const MAX_VISITS = 20 * MAX_TERMS;

export class ItemReads {
  readonly #blocks: Blocks;
  readonly #listOf: ReadonlyMap<string, ItemList>;
  readonly #functions: ReadonlyMap<string, Formula>;
  /** What each concluded variable may hold. */
  readonly #held = new Map<string, Map<string, Origin>>();
  readonly #readAt = new Map<Expression, Set<string>>();
  readonly #lacking = new Map<Expression, string>();
  readonly #borrowed = new Map<string, string>();
  #visits = 0;

  constructor(
    kb: Logic,
    blocks: Blocks,
    listOf: ReadonlyMap<string, ItemList>,
    functions: ReadonlyMap<string, Formula>,
  ) {
    this.#blocks = blocks;
    this.#listOf = listOf;
    this.#functions = functions;
    for (const { conclusions } of kb.rules) for (const { variable } of conclusions) this.#held.set(variable, new Map());
    this.#follow(kb.rules);
    for (const rule of kb.rules) this.readsIn([...rule.conditions, ...valuesInMessage(rule)], blocks.of(rule));
    for (const table of kb.tables ?? []) this.readsIn(valuesInMessage(table), blocks.of(table));
    for (const block of blocks.all) this.readsIn(filterAndKeysOf(block), block);
    const bodies = kb.functions.filter(({ parameters }) => parameters.length === 0).map(({ body }) => body);
    const assertions = [...(kb.requirements ?? []), ...(kb.ensures ?? [])];
    this.readsIn([...bodies, ...assertions.map(({ condition }) => condition)], undefined);
  }

  /** It gave up, so its answers are not complete. */
  get isTooIntricate(): boolean {
    return this.#visits > MAX_VISITS;
  }

  /** The variables that one part of an expression reads, other than by naming them, in any of its uses. */
  readAt(part: Expression): ReadonlySet<string> {
    return this.#readAt.get(part) ?? NO_NAMES;
  }

  /** For a field that may be read of a record for which no rule concludes it: where that record is from. */
  lackingAt(field: Expression): string | undefined {
    return this.#lacking.get(field);
  }

  /** The other list whose items a list that rules build may hold. */
  borrowedBy(list: ItemList): string | undefined {
    return this.#borrowed.get(`${list.name}[]`)?.replace(/\[\]$/, '');
  }

  /** The inputs and variables that must be known before the items of a list are. */
  holdersOf(list: ItemList | undefined): string[] {
    if (!list) return [];
    const isGivenField = list.parent && !this.#listOf.has(list.holder);
    return [...this.holdersOf(list.parent), ...(isGivenField ? [] : [list.holder])];
  }

  /** Everything that these expressions read when they stand in this block. */
  readsIn(expressions: readonly Expression[], block: LinkedBlock | undefined): Read[] {
    const walk: Walk = { reads: [], calls: new Map(), active: new Set() };
    const locals = this.#localsIn(block, walk);
    for (const expression of expressions) this.#visit(expression, locals, walk);
    return walk.reads;
  }

  /** Passes what each rule concludes on to the rules that read it, until no variable can hold anything more. */
  #follow(rules: readonly Rule[]): void {
    const readers = new Map<string, Rule[]>();
    const pending = new Set(rules);
    for (const rule of pending) {
      pending.delete(rule);
      const walk: Walk = { reads: [], calls: new Map(), active: new Set() };
      const block = this.#blocks.of(rule);
      const locals = this.#localsIn(block, walk);
      const grown = rule.conclusions.filter(({ variable, value }) => {
        // A route means something only to rules for the same item.
        const keepsRoutes = block !== undefined && this.#listOf.get(variable) === block.itemList;
        const origins = this.#visit(value, locals, walk);
        return this.#store(variable, keepsRoutes ? origins : origins.map(withoutRoute));
      });
      for (const name of new Set(walk.reads.map((read) => read.name))) pushTo(readers, name, rule);
      for (const { variable } of grown) {
        for (const reader of readers.get(variable) ?? []) pending.add(reader);
        readers.delete(variable);
      }
    }
  }

  /** Says whether the variable can now hold more. Records that a block goes through become the items of its list. */
  #store(variable: string, origins: readonly Origin[]): boolean {
    const held = this.#held.get(variable) as Map<string, Origin>;
    const { size } = held;
    for (const origin of origins) {
      const place = origin.path.reduce((outer, name) => this.#placeOf(`${outer}.${name}`), this.#placeOf(variable));
      const isItem = place.endsWith('[]');
      const inside = origin.isGiven && [...this.#blocks.lists.keys()].filter((list) => list.startsWith(`${place}.`));
      for (const list of inside || []) this.#borrowed.set(`${list}[]`, origin.place + list.slice(place.length));
      if (isItem && origin.place !== '' && origin.place !== place) this.#borrowed.set(place, origin.place);
      const stored = isItem ? { path: origin.path, place, isGiven: false } : origin;
      if (stored.path.length <= MAX_TYPE_NESTING) held.set(this.#keyOf(stored), stored);
    }
    return held.size > size;
  }

  #keyOf({ path, place, route }: Origin): string {
    return JSON.stringify([path, place, route && this.#blocks.all.indexOf(route.block), route?.isEarlier]);
  }

  #placeOf(name: string): string {
    return this.#blocks.lists.has(name) ? `${name}[]` : name;
  }

  #localsIn(innermost: LinkedBlock | undefined, walk: Walk): Locals {
    const locals = new Map<string, { origins: Origin[]; block: LinkedBlock }>();
    for (const block of innermost?.chain ?? []) {
      const route = { block, isEarlier: false };
      const origins = this.#visit(block.list, locals, walk).map((origin) =>
        origin.path.length === 0 ? { ...origin, route } : withoutRoute(origin),
      );
      locals.set(block.item, { origins, block });
    }
    return locals;
  }

  #note(part: Expression, read: Read, walk: Walk): void {
    walk.reads.push(read);
    cached(this.#readAt, part, () => new Set()).add(read.name);
  }

  #visit(expression: Expression, locals: Locals, walk: Walk): Origin[] {
    if (++this.#visits > MAX_VISITS) return NOTHING;
    const visit = (part: Expression) => this.#visit(part, locals, walk);
    switch (expression.kind) {
      case 'variable': {
        const { name } = expression;
        walk.reads.push({ name });
        return [...(this.#held.get(name)?.values() ?? [{ path: [], place: this.#placeOf(name), isGiven: true }])];
      }
      case 'local': {
        const { origins = NOTHING, block } = locals.get(expression.name) ?? {};
        for (const name of this.holdersOf(block?.itemList)) cached(this.#readAt, expression, () => new Set()).add(name);
        return origins;
      }
      case 'field':
        return this.#distinct(visit(expression.of).flatMap((origin) => this.#fieldOf(origin, expression, walk)));
      case 'list':
        return this.#distinct(expression.items.flatMap(visit));
      case 'record':
        return [
          { path: [], place: '', isGiven: false },
          ...expression.fields.flatMap(({ name, value }) =>
            visit(value).map((origin) => ({ ...origin, path: [name, ...origin.path] })),
          ),
        ];
      case 'if':
        visit(expression.condition);
        return this.#distinct([...visit(expression.yes), ...visit(expression.no)]);
      case 'each': {
        const inside = new Map(locals).set(expression.item, { origins: visit(expression.list) });
        for (const part of filterAndKeysOf(expression)) this.#visit(part, inside, walk);
        return this.#visit(expression.value, inside, walk);
      }
      case 'call':
        return this.#call(expression, locals, walk);
      default:
        partsOf(expression).forEach(visit);
        return NOTHING;
    }
  }

  #distinct(origins: Origin[]): Origin[] {
    this.#visits += origins.length;
    return origins.length < 2 ? origins : [...new Map(origins.map((each) => [this.#keyOf(each), each])).values()];
  }

  #fieldOf(origin: Origin, field: ExpressionOf<'field'>, walk: Walk): Origin[] {
    const { path, place, isGiven, route } = origin;
    if (path.length > 0) return path[0] === field.name ? [{ ...origin, path: path.slice(1) }] : NOTHING;
    const name = `${place}.${field.name}`;
    const list = this.#listOf.get(name);
    if (!list) {
      this.#lacking.set(field, place.replace(/\[\]$/, ''));
      const isTooDeep = name.split('.').length > MAX_TYPE_NESTING;
      return isGiven && !isTooDeep ? [{ ...origin, place: this.#placeOf(name) }] : NOTHING;
    }
    this.#note(field, { name, route }, walk);
    const isOwn = route?.block.itemList === list && !route.isEarlier;
    return [...(this.#held.get(name)?.values() ?? [])].map((held) =>
      // The items that a `define` builds for an item are part of that item.
      held.place.startsWith(name) ? { ...held, route } : isOwn ? held : withoutRoute(held),
    );
  }

  #call(call: ExpressionOf<'call'>, locals: Locals, walk: Walk): Origin[] {
    const args = call.args.map((arg) => this.#visit(arg, locals, walk));
    const block = locals.get(itemAskedAbout(call, this.#functions) ?? '')?.block;
    if (block) return this.#order(call, block, args[0] ?? NOTHING, walk);
    const formula = this.#functions.get(call.name);
    // A built-in function that gives records takes them from its first value.
    if (!formula) return args[0] ?? NOTHING;
    if (walk.active.has(formula) || walk.active.size > MAX_NESTING) return NOTHING;
    const key = JSON.stringify([call.name, args.map((origins) => origins.map((origin) => this.#keyOf(origin)))]);
    return cached(walk.calls, key, () => {
      walk.active.add(formula);
      const given = formula.parameters.map(({ name }, at) => [name, { origins: args[at] ?? NOTHING }] as const);
      const origins = this.#visit(formula.body, new Map(given), walk);
      walk.active.delete(formula);
      return origins;
    });
  }

  /** `before` and `position` read the block's `where` and keys for every item. */
  #order(call: Expression, block: LinkedBlock, origins: Origin[], walk: Walk): Origin[] {
    const inner: Walk = { ...walk, reads: [], calls: new Map() };
    const locals = new Map(this.#localsIn(block, inner));
    const routed = inner.reads.length;
    // The checker refuses `before` in the block's own heading, and this must end even so.
    locals.set(block.item, { origins: origins.map(withoutRoute) });
    for (const part of filterAndKeysOf(block)) this.#visit(part, locals, inner);
    for (const read of inner.reads.slice(routed)) this.#note(call, read, walk);
    const route = { block, isEarlier: true };
    return origins.map((origin) => (origin.path.length === 0 ? { ...origin, route } : origin));
  }
}

const withoutRoute = (origin: Origin): Origin => (origin.route ? { ...origin, route: undefined } : origin);
