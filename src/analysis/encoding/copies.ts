import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import { reachable } from '../../util/graph.ts';
import { apply, bySerial, isConstant, shared, type Term, variable } from '../solver/terms.ts';
import { boundOf, withBound } from './date-range.ts';
import { itemSize, withSize } from './precision.ts';
import type { Body, Sym } from './symbolic.ts';

const originals = new WeakMap<Term, Term>();

const originalOf = (term: Term): Term => originals.get(term) ?? term;

/**
 * Copies formulas with new variables in place of some. A member of a list stands for any unseen item only while all
 * else that it reads, such as the total of that list, is worked out from a copy of the members.
 */
export class Copier {
  readonly #replaced: ReadonlySet<Term>;
  readonly #key: string;
  readonly #copies = new Map<Term, Term>();

  /** Copiers with the same `purpose` and variables give the same terms. */
  constructor(purpose: string, variables: readonly Term[]) {
    this.#replaced = new Set(variables.map(originalOf));
    this.#key = `${purpose} ${[...this.#replaced].sort(bySerial).map(({ id }) => id)}`;
  }

  /** `reading` is wrapped around each later read of a concluded field. */
  sym(sym: Sym, reading = (read: () => Sym) => read()): Sym {
    const copy = (inner: Sym) => this.sym(inner, reading);
    const bodyOf = (body: Body): Body => {
      if (body.kind === 'nothing') return body;
      if (body.kind === 'text') return { ...body, term: this.#term(body.term), spelling: this.#term(body.spelling) };
      if (body.kind === 'list') {
        const members = body.members.map(({ present, item }) => ({ present: this.#term(present), item: copy(item) }));
        return { ...body, members, unseen: this.#term(body.unseen) };
      }
      if (body.kind !== 'record') return { ...body, term: this.#term(body.term) };
      const { item } = body;
      return {
        kind: 'record',
        fields: new Map([...body.fields].map(([name, field]) => [name, copy(field)])),
        item: item && {
          identity: this.#term(item.identity),
          concluded: (field) => copy(reading(() => item.concluded(field))),
        },
      };
    };
    const { gap, cause, none, body } = sym;
    return { gap: this.#term(gap), cause: this.#term(cause), none: this.#term(none), body: bodyOf(body) };
  }

  #term(root: Term): Term {
    if (isConstant(root)) return root;
    if (!this.#copies.has(root)) this.#copyPartsOf(root);
    return this.#copies.get(root) as Term;
  }

  /** Laws may mention the term that has them, and chains of rules go deeper than the call stack. */
  #copyPartsOf(root: Term): void {
    const found = new Set([root]);
    const users = new Map<Term, Term[]>();
    const changed: Term[] = [];
    for (const term of found) {
      if (this.#replaced.has(originalOf(term))) changed.push(term);
      for (const part of [...term.args, ...(term.laws ?? [])]) {
        if (isConstant(part)) continue;
        const copy = this.#copies.get(part);
        if (!copy) pushTo(users, part, term);
        if (!copy) found.add(part);
        else if (copy !== part) changed.push(term);
      }
    }
    const affected = [...new Set([...changed, ...reachable(changed, (term) => users.get(term) ?? [])])].sort(bySerial);
    for (const term of affected) this.#copies.set(term, this.#copyOf(term));
    for (const term of found) cached(this.#copies, term, () => term);
    for (const term of affected) {
      const copy = this.#term(term);
      if (term.laws) copy.laws ??= term.laws.map((law) => this.#term(law));
      if (term.results && copy.op === 'ite') copy.results ??= term.results;
      if (term.itemTest) copy.itemTest ??= term.itemTest;
    }
  }

  #copyOf(term: Term): Term {
    const args = term.args.map((arg) => this.#copies.get(arg) ?? arg);
    const copy = shared(`copy ${this.#key}`, [term], () => {
      const isSame = args.every((arg, at) => arg === term.args[at]);
      if (!isSame) return apply(term.sort, term.op, args);
      // A term whose laws alone change cannot stay the one that it was.
      const fresh = variable(term.sort);
      originals.set(fresh, originalOf(term));
      return term.isOfItem ? Object.assign(fresh, { isOfItem: true }) : fresh;
    });
    const isNumber = term.sort === 'Int' || term.sort === 'Real';
    if (isNumber && (copy.op === 'variable' || copy.op.startsWith('opaque'))) withSize(copy, itemSize([term]));
    return isNumber ? withBound(copy, boundOf(term)) : copy;
  }
}
