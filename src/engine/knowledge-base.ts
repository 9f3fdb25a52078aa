import { parseDay } from '../kb/dates.ts';
import { FactError } from '../kb/errors.ts';
import { hashOf, writeExport } from '../kb/exported.ts';
import { type CompiledKb, type Field, TODAY } from '../kb/model.ts';
import type { Decision } from './decision.ts';
import { checkGoal, type Goal } from './evaluation/goal.ts';
import { Program } from './evaluation/program.ts';
import type { Facts } from './facts/facts.ts';
import { Process } from './process.ts';
import { Shortcut } from './shortcut.ts';

export interface DecideOptions {
  /** The date as year-month-day, used unless the facts hold a `today`. The engine reads no clock. */
  today?: string | undefined;
  goal?: Goal | undefined;
}

const NO_OPTIONS: DecideOptions = {};

/** A knowledge base that is ready to decide. It keeps no facts, so one can serve every request. */
export class KnowledgeBase {
  readonly #kb: CompiledKb;
  readonly #traces: boolean;
  #prepared: Program | undefined;
  #shortcut: Shortcut | undefined;
  #hash: string | undefined;
  #lastToday: string | undefined;

  /** @internal */
  constructor(kb: CompiledKb, traces = false) {
    this.#kb = kb;
    this.#traces = traces;
  }

  /** @internal The same rules, for a caller that will ask of every decision which rules fired. */
  static tracing(other: KnowledgeBase): KnowledgeBase {
    return new KnowledgeBase(other.#kb, true);
  }

  get #program(): Program {
    this.#prepared ??= new Program(this.#kb, this.#traces);
    return this.#prepared;
  }

  get name(): string | undefined {
    return this.#kb.name;
  }

  /** Identifies this exact content. It is the `hash` in the exported file. */
  get hash(): string {
    this.#hash ??= hashOf(this.#kb);
    return this.#hash;
  }

  get inputs(): Field[] {
    return structuredClone(this.#kb.inputs);
  }

  get outputs(): Field[] {
    return structuredClone(this.#kb.variables.flatMap(({ output, ...field }) => (output ? [field] : [])));
  }

  /** Settles every output, or only the goal. Throws a `FactError` if a fact is refused. */
  decide(facts: Facts = {}, { today, goal }: DecideOptions = NO_OPTIONS): Decision {
    if (today !== undefined && today !== this.#lastToday) this.#checkToday(today);
    const checked = goal === undefined ? undefined : checkGoal(this.#program, goal);
    this.#shortcut ??= new Shortcut(this.#program, this.#traces);
    return this.#shortcut.decide(facts, today, checked);
  }

  #checkToday(today: string): void {
    if (typeof today !== 'string' || !parseDay(today)) {
      const message = `\`${TODAY}\` must be a day of the calendar as year-month-day, like "2025-06-30", not "${today}"`;
      throw new FactError([{ fact: TODAY, message }]);
    }
    this.#lastToday = today;
  }

  /** A decision that is reached over time, as facts come in. */
  start(facts: Facts = {}, options: DecideOptions = {}): Process {
    return new Process(this, options.goal, facts, options.today);
  }

  /** Continues a process that was saved as JSON, given as text or parsed. */
  resume(saved: unknown): Process {
    return Process.resume(this, saved);
  }

  /** The text of the exported file, the same byte for byte whenever the source is. */
  export(): string {
    return writeExport(this.#kb);
  }

  toJSON(): CompiledKb {
    return structuredClone(this.#kb);
  }
}
