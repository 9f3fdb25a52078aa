import type { Decimal } from 'decimal.js';
import { cached } from '../../util/cache.ts';
import { SmtStrings } from './smt-strings.ts';
import { bySerial, type Constant, Exact, isConstant, type Sort, type Term, widest } from './terms.ts';

type Tree = string | Tree[];

/** The rules' own texts get numbers far apart and below zero, so that the solver does not pick one of them by chance. */
const TEXT_SPACING = 1000;

function parse(reply: string): Tree[] {
  const open: Tree[][] = [[]];
  for (const [token] of reply.matchAll(/"(?:[^"]|"")*"|[()]|[^\s()]+/g)) {
    if (token === '(') open.push([]);
    else {
      const done = token === ')' ? (open.pop() as Tree) : token;
      open.at(-1)?.push(done);
    }
  }
  return open[0] ?? [];
}

function numberOf(tree: Tree | undefined): Decimal {
  // A question mark ends digits that go on for ever.
  if (typeof tree === 'string') return new Exact(tree.replace('?', ''));
  const [op, a, b] = tree ?? [];
  return op === '-' ? numberOf(a).neg() : numberOf(a).div(numberOf(b));
}

/**
 * Writes terms in SMT-LIB, each once, and reads values back. Texts that are only compared are written as serial
 * numbers, which is much the quicker; a question that looks inside texts is written with strings.
 */
export class SmtWriter {
  readonly #asStrings: boolean;
  readonly #isFree: (term: Term) => boolean;
  /** All writers share one solver, so each has names of its own. */
  readonly #prefix: string;
  readonly #strings = new SmtStrings();
  readonly #written = new Set<string>();
  readonly #texts: string[] = [];
  readonly #serials = new Map<string, number>();

  /** A term that `isFree` is written as a variable, whatever it is made of. */
  constructor(asStrings: boolean, prefix: string, isFree = (_: Term) => false) {
    this.#asStrings = asStrings;
    this.#isFree = isFree;
    this.#prefix = prefix;
  }

  #sort(sort: Sort): string {
    return sort !== 'Text' ? sort : this.#asStrings ? 'String' : 'Int';
  }

  name(term: Term, wanted: Sort = term.sort): string {
    const { value, id, sort } = term;
    if (value === undefined) {
      const name = this.#prefix + id;
      return wanted === 'Real' && sort === 'Int' ? `(to_real ${name})` : name;
    }
    if (typeof value === 'boolean') return id;
    if (typeof value === 'object') {
      const digits = value.abs().toFixed() + (wanted === 'Real' && sort === 'Int' ? '.0' : '');
      return value.lt(0) ? `(- ${digits})` : digits;
    }
    if (this.#asStrings) return this.#strings.write(value);
    return `(- ${cached(this.#serials, value, () => this.#texts.push(value) * TEXT_SPACING)})`;
  }

  /** Defines those of these terms that are new. With each term, all its parts must be among them. */
  define(terms: Iterable<Term>): string {
    const fresh = [...terms].filter((term) => !isConstant(term) && !this.#written.has(term.id));
    return fresh
      .sort(bySerial)
      .map((term) => this.#definition(term))
      .join('\n');
  }

  #definition(term: Term): string {
    this.#written.add(term.id);
    const [name, sort] = [this.name(term), this.#sort(term.sort)];
    if (term.op === 'variable' || this.#isFree(term)) return `(declare-const ${name} ${sort})`;
    const isOpaque = term.op.startsWith('opaque ');
    const numbers = isOpaque || term.op === '/' ? 'Real' : widest(term.args.filter((arg) => arg.sort !== 'Bool'));
    const sorts = term.args.map((arg) => (arg.sort === 'Int' && numbers === 'Real' ? 'Real' : arg.sort));
    const args = term.args.map((arg, at) => this.name(arg, sorts[at])).join(' ');
    if (!isOpaque) return `(define-fun ${name} () ${sort} (${term.op} ${args}))`;
    const callee = `${this.#prefix}_${term.op.slice('opaque '.length)}`;
    const declaration = this.#written.has(callee)
      ? ''
      : `(declare-fun ${callee} (${sorts.map((each) => this.#sort(each)).join(' ')}) ${sort})`;
    this.#written.add(callee);
    return `${declaration}(define-fun ${name} () ${sort} (${callee} ${args}))`;
  }

  /** The reply to `get-value` for these terms. */
  values(terms: readonly Term[], reply: string): Map<Term, Constant> {
    const [pairs = []] = parse(reply) as Tree[][][];
    return new Map(
      terms.map((term, at) => {
        const tree = pairs[at]?.[1];
        if (term.sort === 'Bool') return [term, tree === 'true'] as [Term, Constant];
        if (term.sort !== 'Text') return [term, numberOf(tree)];
        if (this.#asStrings) return [term, this.#strings.read(String(tree))];
        const serial = numberOf(tree);
        return [term, this.#texts[-serial.toNumber() / TEXT_SPACING - 1] ?? `OTHER ${serial.toFixed()}`];
      }),
    );
  }
}
