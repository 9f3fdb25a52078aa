/**
 * Rules for items, put in the words of whoever reads their conclusions: for `other.paid`, the test `line.covered` becomes
 * `other.covered`. So a test beside the reader can be compared with those of the rules.
 */
import { itemAskedAbout } from '../../kb/built-ins.ts';
import { conjunctsOf } from '../../kb/expressions.ts';
import type { Expression, ExpressionOf, Rule, Type } from '../../kb/model.ts';
import type { ParsedProject } from './assemble.ts';
import { type Scope, scopesIn, withItems } from './scopes.ts';

const local = (name: string): Expression => ({ kind: 'local', name });

export class ItemRules {
  /** With the types of the tests that are put in other words. */
  readonly types: ReadonlyMap<Expression, Type>;
  readonly #project: ParsedProject;
  readonly #scopes: Map<Expression, Scope> | undefined;
  readonly #copied: (copy: Expression, original: Expression) => void;

  constructor(project: ParsedProject, types: ReadonlyMap<Expression, Type>) {
    this.#project = project;
    this.#scopes = project.assembly.blocks.length > 0 ? scopesIn(project) : undefined;
    const all = new Map(this.#scopes ? types : []);
    this.types = this.#scopes ? all : types;
    this.#copied = (copy, original) => void (all.has(original) && all.set(copy, all.get(original) as Type));
  }

  /** The item that holds the list which this item is from. */
  #ownerOf(item: Expression): Expression | undefined {
    const found = item.kind === 'local' ? this.#scopes?.get(item)?.find(({ name }) => name === item.name) : undefined;
    let holder = found?.list;
    if (holder?.kind === 'call' && holder.args[0]) return this.#ownerOf(holder.args[0]);
    while (holder?.kind === 'field') holder = holder.of;
    return holder?.kind === 'local' ? holder : undefined;
  }

  /** Parts of a rule, about the item whose field `reader` is. */
  readAs(reader: Expression, rule: Rule, parts: readonly Expression[]): Expression[] {
    const items = new Map<string, Expression>();
    let item = reader.kind === 'field' ? reader.of : undefined;
    for (const block of this.#project.dependencies.blocks.of(rule)?.chain.toReversed() ?? []) {
      if (item && !(item.kind === 'local' && item.name === block.item)) items.set(block.item, item);
      item &&= this.#ownerOf(item);
    }
    return parts.map((part) => withItems(part, items, this.#copied));
  }

  /** The tests that every item of a `for` has passed: its own `where`, and those that picked the items of its list. */
  passedIn({ item, list, where }: ExpressionOf<'each'>): Expression[] {
    return [...(where ? conjunctsOf(where) : []), ...(this.#scopes ? this.#passedBy(list, item, 0) : [])];
  }

  #passedBy(list: Expression, item: string, depth: number): Expression[] {
    const { functions, rulesFor } = this.#project.dependencies;
    const picking = (name: string, where: Expression | undefined) =>
      where ? conjunctsOf(withItems(where, new Map([[name, local(item)]]), this.#copied)) : [];
    if (list.kind === 'call') {
      const name = itemAskedAbout(list, functions);
      const block = this.#scopes?.get(list)?.find((each) => each.name === name)?.block;
      return block ? picking(block.item, block.where) : [];
    }
    if (list.kind === 'each' && list.value.kind === 'local' && list.value.name === list.item)
      return [...picking(list.item, list.where), ...this.#passedBy(list.list, item, depth)];
    const [rule, another] = list.kind === 'variable' && depth < 5 ? (rulesFor.get(list.name) ?? []) : [];
    const value = rule?.kind === 'define' && !another ? rule.conclusions[0]?.value : undefined;
    return value ? this.#passedBy(value, item, depth + 1) : [];
  }
}
