import type { Explanation } from '../../src/engine/explanation.ts';
import { KnowledgeBase } from '../../src/engine/knowledge-base.ts';
import type { Message } from '../../src/engine/result.ts';
import { type FactProblem, HornbookError } from '../../src/kb/errors.ts';
import type { CompiledKb, Place } from '../../src/kb/model.ts';
import { compileSources } from '../../src/language/compile.ts';
import type { Diagnostic, Source } from '../../src/language/diagnostic.ts';
import { citationsOf, lostQuotes } from '../../src/policy/citations.ts';
import { type Asked, goalOf } from '../try/asked.ts';
import type { Entries } from '../try/entries.ts';
import { readEntries } from '../try/read-entries.ts';

export interface Job {
  /** Changes whenever the sources do, so that a new fact costs no compiling. */
  revision: number;
  sources: Source[];
  policies: Source[];
  entries: Entries;
  asked: Asked | undefined;
}

export interface Rules {
  kb: CompiledKb;
  /** Where each input and variable is declared or first used. */
  places: ReadonlyMap<string, Place>;
}

/** What is declared or concluded in the text as it stands, as far as that can be read. */
export type Names = Pick<CompiledKb, 'inputs' | 'variables' | 'functions' | 'tables'> & Pick<Rules, 'places'>;

export interface Checked {
  diagnostics: Diagnostic[];
  names: Names;
  /** Undefined while there are errors. */
  rules: Rules | undefined;
}

export interface Decided {
  kind: 'decided';
  message: Message;
  isHypothesis: boolean;
  /** The variables that were asked for. */
  asked: string[];
  explanation: Omit<Explanation, 'text'>;
  /** The paths of the facts that are still needed. */
  missing: ReadonlySet<string>;
  /** Entries that counted as unknown. */
  unreadable: FactProblem[];
}

export type Answer = Decided | { kind: 'rules-have-errors' } | { kind: 'refused'; reason: string };

export interface Reply {
  /** Present when the sources were compiled for this job. */
  checked?: Checked;
  answer: Answer;
}

/** Compiles, decides and explains. It runs in a worker, and keeps the last rules it compiled. */
export class Reasoner {
  #revision: number | undefined;
  #ready: { kb: CompiledKb; engine: KnowledgeBase } | undefined;

  reply(job: Job): Reply {
    if (job.revision === this.#revision) return { answer: this.#answer(job) };
    const { kb, outline, diagnostics: own, places } = compileSources(job.sources);
    const citations = citationsOf(
      job.sources,
      job.policies.map(({ path }) => path),
    );
    const diagnostics = [...own, ...lostQuotes(citations, job.policies)];
    this.#ready = kb && { kb, engine: new KnowledgeBase(kb) };
    this.#revision = job.revision;
    const { inputs, variables, functions, tables } = outline;
    const names = { inputs, variables, functions, tables, places };
    return { checked: { diagnostics, names, rules: kb && { kb, places } }, answer: this.#answer(job) };
  }

  #answer({ entries, asked }: Job): Answer {
    if (!this.#ready) return { kind: 'rules-have-errors' };
    const { kb, engine } = this.#ready;
    try {
      const goal = asked && goalOf(asked, kb);
      const { facts, unreadable } = readEntries(entries, kb.inputs);
      const decision = engine.decide(facts, { goal });
      const { text: _, ...explanation } = decision.explain();
      return {
        kind: 'decided',
        message: decision.message,
        isHypothesis: goal?.value !== undefined,
        asked: goal ? [goal.variable] : kb.variables.filter(({ output }) => output).map(({ name }) => name),
        explanation,
        missing: new Set(decision.missing),
        unreadable,
      };
    } catch (error) {
      const reason = error instanceof HornbookError ? error.message : `Hornbook itself failed to decide (${error})`;
      return { kind: 'refused', reason };
    }
  }
}
