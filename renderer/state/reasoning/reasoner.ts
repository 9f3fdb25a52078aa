import { lostQuotes } from '../../../src/documents/quotes/citations.ts';
import { QuoteFinder } from '../../../src/documents/quotes/find-quote.ts';
import { policyWarnings } from '../../../src/draft/warnings/changed-policies.ts';
import { missingPolicies } from '../../../src/draft/warnings/missing-policies.ts';
import { Decision } from '../../../src/engine/decision.ts';
import type { ResultMessage } from '../../../src/engine/evaluation/result.ts';
import type { Explanation } from '../../../src/engine/explain/explanation.ts';
import { KnowledgeBase } from '../../../src/engine/knowledge-base.ts';
import { type FactProblem, HornbookError } from '../../../src/kb/errors.ts';
import type { CompiledKb, Place } from '../../../src/kb/model.ts';
import { type Compilation, compileSources } from '../../../src/language/compile.ts';
import type { Diagnostic, Source } from '../../../src/language/syntax/diagnostic.ts';
import type { Entries } from '../try/entries.ts';
import { goalOf, type TryQuestion } from '../try/question.ts';
import { readEntries } from '../try/read-entries.ts';
import { suggestionsFor, type TextSuggestions } from './text-suggestions.ts';

export interface ReasoningJob {
  opening: number;
  /** Changes whenever the sources do. A job with the same revision as the last is not compiled again. */
  revision: number;
  sources: Source[];
  policies: Source[];
  drafts?: Source[];
  /** The paths of Word and PDF files. */
  documents: string[];
  entries: Entries;
  asked: TryQuestion | undefined;
}

export interface Rules {
  kb: CompiledKb;
  /** Where each input and variable is declared or first used. */
  places: ReadonlyMap<string, Place>;
  suggestions?: TextSuggestions;
  declaresOutputs?: boolean;
}

/** The names in the current text, as far as it can be parsed. */
export type DeclaredNames = Pick<CompiledKb, 'inputs' | 'variables' | 'functions' | 'tables'> & Pick<Rules, 'places'>;

/** The part of a check that is reported first, so that Problems need not wait for Try's answer. */
export interface EarlyResult {
  diagnostics: Diagnostic[];
  names: DeclaredNames;
}

export interface CheckResult extends EarlyResult {
  /** Undefined while there are errors. */
  rules: Rules | undefined;
}

export interface Decided {
  kind: 'decided';
  message: ResultMessage;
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

export interface ReasoningReply {
  /** Present when the sources were compiled for this job. */
  checked?: CheckResult;
  answer: Answer;
}

const MAX_RULES_EXPLAINED = 1000;

/** Compiles, decides and explains. It runs in a worker, and keeps the last rules it compiled. */
export class Reasoner {
  #revision: number | undefined;
  #ready: { kb: CompiledKb; engine: KnowledgeBase } | undefined;

  /** By the text of a policy. Each finder caches its results, and most edits change no quote. */
  #finders = new Map<string, QuoteFinder>();

  reply(job: ReasoningJob, onEarlyResult?: (result: EarlyResult) => void): ReasoningReply {
    if (job.revision === this.#revision) return { answer: this.#answer(job) };
    const { kb, outline, diagnostics, places, citations, declaresOutputs } = compileSources(job.sources);
    const { inputs, variables, functions, tables } = outline;
    const quotable = [...job.policies.map(({ path }) => path), ...job.documents];
    const early = {
      diagnostics: [
        ...diagnostics,
        ...missingPolicies(citations, quotable),
        ...this.#lostQuotes(citations, job.policies),
        ...policyWarnings(job.sources, job.policies, job.drafts ?? []),
      ],
      names: { inputs, variables, functions, tables, places },
    };
    onEarlyResult?.(early);
    this.#ready = kb && { kb, engine: new KnowledgeBase(kb) };
    this.#revision = job.revision;
    const rules = kb && { kb, places, declaresOutputs, suggestions: suggestionsFor(kb) };
    return { checked: { ...early, rules }, answer: this.#answer(job) };
  }

  #lostQuotes(citations: Compilation['citations'], policies: Source[]): Diagnostic[] {
    const previous = this.#finders;
    this.#finders = new Map();
    return lostQuotes(citations, policies, (text) => {
      const finder = previous.get(text) ?? new QuoteFinder(text);
      this.#finders.set(text, finder);
      return finder;
    });
  }

  #answer({ entries, asked }: ReasoningJob): Answer {
    if (!this.#ready) return { kind: 'rules-have-errors' };
    const { kb, engine } = this.#ready;
    try {
      const goal = asked && goalOf(asked, kb);
      const { facts, unreadable } = readEntries(entries, kb.inputs);
      const decision = engine.decide(facts, { goal });
      const explanation = Decision.explainInPart(
        decision,
        kb.rules.length > MAX_RULES_EXPLAINED ? MAX_RULES_EXPLAINED : undefined,
      );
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
