import { SmtWriter } from './smt.ts';
import { allOf, type Constant, FALSE, isConstant, partsOfAll, type Term } from './terms.ts';
import type { Z3 } from './z3.ts';

/** Values that make a claim true. A variable that the claim does not rest on has none. */
export type SolverModel = ReadonlyMap<Term, Constant>;

type SolverAnswer = SolverModel | 'impossible' | 'unknown';

export interface SolverOptions {
  /** The time limit for each question. */
  seconds: number;
  /** Is called with the number of each question as it starts, and with 0 when it ends. False skips that question. */
  mayAsk?: ((question: number) => boolean) | undefined;
}

interface Question {
  /** Terms to give values for, beside the variables. */
  watch?: readonly Term[] | undefined;
  /** Soft constraints, met where possible. Each list has the most important first. */
  preferences?: readonly (readonly Term[])[] | undefined;
}

const MAX_PAIR_LAWS = 40;
const PREFERENCE_MS = 400;
const MAX_PREFERENCE_ROUNDS = 30;

const SETUP = `(set-option :produce-unsat-assumptions true)
(set-option :pp.decimal true)(set-option :pp.decimal_precision 60)`;

/** Tried in turn, each with its share of the time. The first is incremental, and answers nearly every question. */
const STRATEGIES: [share: number, command: string][] = [
  [0.2, '(check-sat)'],
  [0.3, '(check-sat-using (then simplify propagate-values solve-eqs (using-params smt :random_seed 1)))'],
  [0.2, '(check-sat-using (then simplify propagate-values solve-eqs (using-params smt :arith.solver 2)))'],
  [0.3, '(check-sat-using default)'],
];

function pairLawsAmong(parts: Iterable<Term>): Term[] {
  const laws = [...parts].flatMap((part) => part.pairLaw ?? []).slice(0, MAX_PAIR_LAWS);
  return laws.flatMap((a, at) =>
    laws.slice(at + 1).flatMap((b) => (a.relate === b.relate ? a.relate(a.subject, b.subject) : [])),
  );
}

/** Says whether claims can be true. Z3 is loaded by the first question that needs it. */
export class Solver {
  readonly seconds: number;
  readonly #mayAsk: (question: number) => boolean;
  readonly #writers = { numbered: new SmtWriter(false), strings: new SmtWriter(true) };
  #z3: Z3 | undefined;
  #asked = 0;
  #deadline = Infinity;

  constructor({ seconds, mayAsk = () => true }: SolverOptions) {
    this.seconds = seconds;
    this.#mayAsk = mayAsk;
  }

  close(): void {
    this.#z3?.close();
  }

  get isOutOfTime(): boolean {
    return performance.now() >= this.#deadline;
  }

  /** The questions that `work` asks share this much time. Once it is spent, they get no answer. */
  async limitedTo<T>(seconds: number, work: () => Promise<T>): Promise<T> {
    const outer = this.#deadline;
    this.#deadline = Math.min(outer, performance.now() + seconds * 1000);
    try {
      return await work();
    } finally {
      this.#deadline = outer;
    }
  }

  async ask(claim: Term, { watch = [], preferences = [] }: Question = {}): Promise<SolverAnswer> {
    if (claim === FALSE) return 'impossible';
    if (isConstant(claim) && watch.every(isConstant)) return new Map();
    if (!this.#z3) {
      this.#z3 = await (await import('./z3.ts')).openZ3();
      this.#run(SETUP);
    }
    if (this.isOutOfTime || !this.#mayAsk(++this.#asked)) return 'unknown';
    const roots = [claim, ...watch, ...preferences.flat()];
    const pairLaws = pairLawsAmong(partsOfAll(roots));
    const parts = [...partsOfAll([...roots, ...pairLaws])];
    const writer = parts.some(({ op }) => op.startsWith('str.')) ? this.#writers.strings : this.#writers.numbered;
    const asserted = [claim, ...pairLaws, ...parts.flatMap(({ laws }) => laws ?? [])].map(
      (term) => `(assert ${writer.name(term)})`,
    );
    this.#run(`${writer.define(parts)}(push)${asserted.join('')}`);
    const wanted = [...new Set([...parts.filter(({ op }) => op === 'variable'), ...watch])].filter(
      (term) => !isConstant(term),
    );
    const status = preferences.length > 0 ? this.#checkPreferring(preferences, writer) : this.#check();
    const names = wanted.map((term) => writer.name(term)).join(' ');
    const model = status === 'sat' && writer.values(wanted, names && this.#run(`(get-value (${names}))`));
    this.#run('(pop)');
    this.#mayAsk(0);
    return status === 'unsat' ? 'impossible' : model || 'unknown';
  }

  #run(script: string, mayRunOutOfTime = false): string {
    const reply = (this.#z3 as Z3).run(script).trim();
    if (!reply.startsWith('(error')) return reply;
    if (mayRunOutOfTime) return 'unknown';
    throw new Error(`the solver refused a question: ${reply.slice(0, 300)}`);
  }

  #within(ms: number, command: string): string {
    const status = this.#run(`(set-option :timeout ${Math.ceil(ms)})${command}`, true);
    // The limit would also cut short the reading of definitions and values.
    this.#run('(set-option :timeout 4294967295)');
    return status;
  }

  #check(): string {
    const ms = Math.max(1, Math.min(this.seconds * 1000, this.#deadline - performance.now()));
    for (const [share, command] of STRATEGIES) {
      const status = this.#within(ms * share, command);
      if (status === 'sat' || status === 'unsat') return status;
    }
    return 'unknown';
  }

  /** Drops the least important preference among those that clash, until the rest can be met. */
  #checkPreferring(lists: readonly (readonly Term[])[], writer: SmtWriter): string {
    const preferences = lists.flatMap((list) => list.map((term, rank) => ({ term, rank })));
    const open = new Map(preferences.map((preference, at) => [`w${at}`, preference]));
    for (const [name, { term }] of open)
      this.#run(`(declare-const ${name} Bool)(assert (=> ${name} ${writer.name(term)}))`);
    for (let round = 0; open.size > 0; round++) {
      const status = this.#within(PREFERENCE_MS, `(check-sat-assuming (${[...open.keys()].join(' ')}))`);
      if (status === 'sat') return status;
      const clashing = status === 'unsat' ? (this.#run('(get-unsat-assumptions)').match(/w\d+/g) ?? []) : [];
      if (clashing.length === 0) return status;
      const rankOf = (name: string) => open.get(name)?.rank ?? 0;
      const least = Math.max(...clashing.map(rankOf));
      const weakest = clashing.filter((name) => rankOf(name) === least);
      for (const name of round < MAX_PREFERENCE_ROUNDS ? weakest.slice(-1) : weakest) open.delete(name);
    }
    return 'unknown';
  }
}

export const isModel = (answer: SolverAnswer): answer is SolverModel => typeof answer === 'object';

export const valueIn = (model: SolverModel, term: Term): Constant | undefined => term.value ?? model.get(term);

/** Holds while no list that the claim rests on is longer than the part that is modelled item by item. */
export const shortLists = (parts: Iterable<Term>): Term => allOf([...parts].flatMap(({ isShort }) => isShort ?? []));
