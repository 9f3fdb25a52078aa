import type { Decimal } from 'decimal.js';
import { cached } from '../../util/cache.ts';
import { slicesOf } from './slices.ts';
import { SmtWriter } from './smt.ts';
import { type Fixed, fromTheEnds, gives, hasSummary, isOutside, limitsOn, resultsAround } from './summaries.ts';
import {
  allOf,
  and,
  type Constant,
  eq,
  FALSE,
  isConstant,
  looksInsideText,
  not,
  partsOfAll,
  type Term,
} from './terms.ts';
import type { Z3 } from './z3.ts';

/** Values that make a claim true. A variable that the claim does not rest on has none. */
export type SolverModel = ReadonlyMap<Term, Constant>;

type SolverAnswer = SolverModel | 'impossible' | 'unknown';

export interface SolverOptions {
  /** The time limit for each question. */
  seconds: number;
  /**
   * Is called with the number of each question as it starts, and the seconds that it may take, and with 0 when it ends.
   * False skips that question.
   */
  mayAsk?: ((question: number, seconds: number) => boolean) | undefined;
}

type Optional<T> = { [Key in keyof T]?: T[Key] | undefined };

interface Question {
  /** Terms to give values for, beside the variables. */
  watch: readonly Term[];
  /** Soft constraints, met where possible. Each list has the most important first. */
  preferences: readonly (readonly Term[])[];
}

const MAX_PAIR_LAWS = 40;
const SLICE_SHARE = 0.15;
const MAX_SUMMARY_ROUNDS = 60;
/** A strategy starts from nothing, so less time than this is of little use to it. */
const LEAST_MS = 500;
/** For each round of preferences. The solver reads a long claim anew each time. */
const PREFERENCE_MS = { least: 400, forEachPart: 0.3 };
const PREFERRING_SECONDS = 5;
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

const assertions = (terms: readonly Term[], writer: SmtWriter): string =>
  terms.map((term) => `(assert ${writer.name(term)})`).join('');

/** Says whether claims can be true. Z3 is loaded by the first question that needs it. */
export class Solver {
  seconds: number;
  /** How many questions have got no answer, for want of time or otherwise. */
  unanswered = 0;
  /** If set, it stands for the number of each question. Numbers that are counted depend on how long answers take. */
  topic: number | undefined;
  readonly #mayAsk: NonNullable<SolverOptions['mayAsk']>;
  readonly #writers = new Map<string, SmtWriter>();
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

  get secondsLeft(): number {
    return (this.#deadline - performance.now()) / 1000;
  }

  get isOutOfTime(): boolean {
    return this.secondsLeft <= 0;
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

  async ask(claim: Term, { watch = [], preferences = [] }: Optional<Question> = {}): Promise<SolverAnswer> {
    if (claim === FALSE) return 'impossible';
    if (isConstant(claim) && watch.every(isConstant)) return new Map();
    const seconds = preferences.length > 0 ? Math.max(this.seconds, PREFERRING_SECONDS) : this.seconds;
    const answer = (await this.#timed(seconds, () => this.#settle(claim, { watch, preferences }))) ?? 'unknown';
    if (answer === 'unknown') this.unanswered++;
    return answer;
  }

  /** A quick try at a proof for a long claim. False says nothing. */
  async isPlainlyImpossible(claim: Term): Promise<boolean> {
    const slices = slicesOf(claim);
    const isRuledOut = () => slices.some((slice) => this.#isRuledOutBy(slice, claim));
    return slices.length > 0 && !!(await this.#timed(this.seconds, isRuledOut));
  }

  async #timed<T>(seconds: number, work: () => T): Promise<T | undefined> {
    if (!this.#z3) {
      this.#z3 = await (await import('./z3.ts')).openZ3();
      this.#run(SETUP);
    }
    if (this.isOutOfTime || !this.#mayAsk(this.topic ?? ++this.#asked, seconds)) return undefined;
    const result = await this.limitedTo(seconds, async () => work());
    this.#mayAsk(0, 0);
    return result;
  }

  #settle(claim: Term, question: Question): SolverAnswer {
    // Preferences are given only for a claim that is known to be possible.
    if (question.preferences.length === 0 && slicesOf(claim).some((slice) => this.#isRuledOutBy(slice, claim)))
      return 'impossible';
    const hasTables = [...partsOfAll([claim], hasSummary)].some(hasSummary);
    const rough = hasTables ? this.#inShare(0.6, () => this.#bySummaries(claim, question)) : 'unknown';
    return rough === 'unknown' && !this.isOutOfTime ? this.#answer(claim, question) : rough;
  }

  #isRuledOutBy(slice: ReadonlySet<Term>, claim: Term): boolean {
    const writer = new SmtWriter(false, 'slice', (term) => !slice.has(term));
    const asserted = [claim, ...[...slice].flatMap(({ laws }) => laws ?? [])];
    const parts = new Set([...asserted, ...[...slice].flatMap((term) => [term, ...term.args])]);
    this.#run(`(push)${writer.define(parts)}${assertions(asserted, writer)}`);
    const status = this.#within(Math.max(1, this.secondsLeft * 1000 * SLICE_SHARE), '(check-sat)');
    this.#run('(pop)');
    return status === 'unsat';
  }

  #inShare(share: number, work: () => SolverAnswer): SolverAnswer {
    const outer = this.#deadline;
    this.#deadline = performance.now() + share * this.secondsLeft * 1000;
    const answer = work();
    this.#deadline = outer;
    return answer;
  }

  /**
   * What is impossible for any results in a table's range is impossible for the table. A model counts only once each
   * table in it has a real result, and keys that lead to that.
   */
  #bySummaries(claim: Term, question: Question): SolverAnswer {
    const roots = [...question.watch, ...question.preferences.flat()];
    const learnt: Term[] = [];
    const fixed = new Map<Term, Term>();
    let [hints, guesses] = [0, 0];
    for (let round = 0; round < MAX_SUMMARY_ROUNDS && !this.isOutOfTime; round++) {
      const areFixed = allOf([...fixed].map(([table, result]) => eq(table, result)));
      const narrowed = allOf([claim, ...learnt, ...[...fixed].map(([table, result]) => gives(table, result))]);
      const free = [...partsOfAll([narrowed, ...roots], hasSummary)].filter((term) => term.results && !fixed.has(term));
      const askRoughly = (rough: Term) =>
        this.#inShare(0.4, () => this.#answer(rough, { watch: free, preferences: [] }, fixed));
      let answer: SolverAnswer = 'unknown';
      // The keys make the question long, and often need not be looked at.
      if (fixed.size > 0 && askRoughly(and(claim, areFixed)) === 'impossible') answer = 'impossible';
      else if (free.length === 0) answer = this.#answer(narrowed, question, fixed);
      // A rough model may name a result that has little to do with it, so every other one is a guess.
      else if (hints <= guesses) answer = askRoughly(narrowed);
      if ((answer === 'impossible' ? fixed.size : free.length) === 0) return answer;
      if (answer === 'impossible') {
        learnt.push(not(areFixed));
        fixed.clear();
      } else if (answer === 'unknown') {
        for (const table of free) fixed.set(table, fromTheEnds(table, guesses));
        guesses++;
      } else {
        hints++;
        for (const table of free) {
          const around = resultsAround(table, answer.get(table) as Decimal);
          learnt.push(isOutside(table, around));
          fixed.set(table, around[hints % around.length] as Term);
        }
      }
    }
    return 'unknown';
  }

  /** With `fixed`, tables are given by their summaries, and the claim says that these have those results. */
  #answer(claim: Term, { watch, preferences }: Question, fixed?: Fixed): SolverAnswer {
    const isFree = fixed && hasSummary;
    const given = [claim, ...watch, ...preferences.flat()];
    const own = [...partsOfAll(given, isFree)];
    const implied = [...pairLawsAmong(own), ...(fixed ? own.flatMap((term) => limitsOn(term, fixed) ?? []) : [])];
    const parts = implied.length > 0 ? [...partsOfAll([...given, ...implied], isFree)] : own;
    const asStrings = parts.some(looksInsideText);
    const prefix = `${asStrings ? 'text' : 'plain'}${fixed ? 'summary' : ''}`;
    const writer = cached(
      this.#writers,
      prefix,
      () => new SmtWriter(asStrings, prefix, fixed && ((term) => !!limitsOn(term))),
    );
    const asserted = [claim, ...implied, ...parts.flatMap(({ laws }) => laws ?? [])];
    this.#run(`${writer.define(parts)}(push)${assertions(asserted, writer)}`);
    const wanted = [...new Set([...parts.filter(({ op }) => op === 'variable'), ...watch])].filter(
      (term) => !isConstant(term),
    );
    const status = preferences.length > 0 ? this.#checkPreferring(preferences, writer, parts.length) : this.#check();
    const names = wanted.map((term) => writer.name(term)).join(' ');
    const model = status === 'sat' && writer.values(wanted, names && this.#run(`(get-value (${names}))`));
    this.#run('(pop)');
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
    const ms = this.secondsLeft * 1000;
    for (const [share, command] of STRATEGIES) {
      const status = this.#within(
        Math.max(1, Math.min(Math.max(ms * share, LEAST_MS), this.secondsLeft * 1000)),
        command,
      );
      if (status === 'sat' || status === 'unsat') return status;
      if (this.isOutOfTime) break;
    }
    return 'unknown';
  }

  /** Drops the least important preference among those that clash, until the rest can be met. */
  #checkPreferring(lists: readonly (readonly Term[])[], writer: SmtWriter, parts: number): string {
    const ms = Math.max(PREFERENCE_MS.least, parts * PREFERENCE_MS.forEachPart);
    const preferences = lists.flatMap((list) => list.map((term, rank) => ({ term, rank })));
    const open = new Map(preferences.map((preference, at) => [`w${at}`, preference]));
    for (const [name, { term }] of open)
      this.#run(`(declare-const ${name} Bool)(assert (=> ${name} ${writer.name(term)}))`);
    for (let round = 0; open.size > 0 && !this.isOutOfTime; round++) {
      const status = this.#within(ms, `(check-sat-assuming (${[...open.keys()].join(' ')}))`);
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
