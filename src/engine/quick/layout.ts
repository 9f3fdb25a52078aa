import type { Type } from '../../kb/model.ts';
import { pushTo } from '../../util/collections.ts';
import type { PreparedVariable } from '../evaluation/prepared.ts';
import type { Program } from '../evaluation/program.ts';
import { Board, type Seat } from './board.ts';
import { checksFor } from './checks.ts';
import { type Codes, Columns, type IndexedColumn, UNREAD } from './columns.ts';
import { Firing } from './firing.ts';
import { canBeFixed, fixedStep } from './fixed-step.ts';
import { PlainFacts } from './plain-facts.ts';
import { ResultForm } from './result-form.ts';
import { Route } from './route.ts';
import { RuleIndex } from './rule-index.ts';
import { type Contender, contendersFor, type Step } from './step.ts';

export interface Way {
  route: Route;
  form: ResultForm;
  /** Whether the form can read all that it needs from the board, as the inputs leave it, unless a rule is in doubt. */
  isFlat: boolean;
}

const FEWEST_INDEXED = 24;

const hasRecords = (type: Type): boolean => (type.kind === 'list' ? hasRecords(type.item) : type.kind === 'record');

/** The step to each variable, and the ways that are made of them. */
export class Layout {
  readonly facts: PlainFacts;
  readonly #program: Program;
  readonly #steps = new Map<PreparedVariable, Step>();
  readonly #indexes = new Map<string, RuleIndex>();
  readonly #codes: Codes;
  readonly #board: Board;
  readonly #firing: Firing;
  /** How many more cells the routes may take. Many goals would fill the memory. */
  #room = 5_000_000;

  constructor(program: Program) {
    const { kb } = program;
    const columns = new Columns(kb);
    const checks = kb.rules.map(({ conditions }) => conditions.flatMap((test) => checksFor(test, columns)));
    const columnsOf = new Map<number, IndexedColumn[]>();
    for (const column of columns.all) pushTo(columnsOf, column.slot, column);
    this.#program = program;
    // A `first match` over many variables has contenders as the square of their number.
    let room = 100_000 + 4 * kb.rules.reduce((count, { conclusions }) => count + conclusions.length, 0);
    for (const target of program.variables.values()) {
      const isForItems = target.list || target.holds.length > 0 || target.conclusions.some(({ rule }) => rule.block);
      const looksUp = target.conclusions.some(({ lookup }) => lookup);
      // Only a full run tells equal items apart when two rules give them.
      const picksItems =
        program.dependencies.items && target.conclusions.length > 1 && hasRecords(target.variable.type);
      const contenders =
        room > 0 && !isForItems && !looksUp && !picksItems ? contendersFor(program, target, checks) : undefined;
      if (!contenders) continue;
      room -= contenders.length;
      const own = columnsOf.get(target.slot) ?? [];
      this.#steps.set(target, { target, contenders, index: undefined, columns: own, fixed: null, ids: [] });
    }

    const fixed = [...this.#steps.values()].filter(canBeFixed);
    const inputs = columns.all.filter(({ slot }) => slot < kb.inputs.length);
    const board = new Board(
      fixed.map(({ contenders }) => contenders.map((contender) => contender.checks)),
      new Set(inputs.map(({ at }) => at)),
    );
    for (const [at, step] of fixed.entries()) step.fixed = fixedStep(step, board.seats[at] as Seat, program.overrides);
    this.#board = board;
    this.#codes = new Float64Array(UNREAD + 1 + columns.all.length).fill(Number.NaN);
    this.#firing = new Firing(program, this.#codes);
    const isAllInOneWord =
      board.struck.length === 1 && fixed.length === this.#steps.size && inputs.length === columns.all.length;
    this.facts = new PlainFacts(kb, inputs, this.#codes, board, !isAllInOneWord);
  }

  /** The results of one table share an index. */
  #indexOf(contenders: readonly Contender[]): RuleIndex | undefined {
    if (contenders.length < FEWEST_INDEXED) return undefined;
    const key = contenders.map(({ index }) => index).join();
    if (!this.#indexes.has(key)) this.#indexes.set(key, new RuleIndex(contenders.map(({ checks }) => checks)));
    return this.#indexes.get(key);
  }

  /** To one variable, or else to every output. Null where there is none. */
  wayTo(goal: string | undefined): Way | null {
    const program = this.#program;
    const asked = goal === undefined ? program.outputs : [goal];
    // An assignment would not make that key.
    if (asked.includes('__proto__')) return null;
    const steps: Step[] = [];
    for (const target of program.plan(goal)) {
      const step = 'members' in target ? undefined : this.#steps.get(target);
      if (!step || this.#room < 0) return null;
      if (!step.fixed) step.index ??= this.#indexOf(step.contenders);
      steps.push(step);
    }
    const route = new Route(steps, this.#board, this.#codes, this.#firing);
    this.#room -= route.size;
    return {
      route,
      isFlat: steps.length === asked.length && steps.every(({ fixed, columns }) => fixed && columns.length === 0),
      form: new ResultForm(
        asked.map((name) => this.#steps.get(program.variable(name)) as Step),
        this.#board.struck,
      ),
    };
  }
}
