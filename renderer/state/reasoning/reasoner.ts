import { lostQuotes } from '../../../src/documents/quotes/citations.ts';
import { QuoteFinder } from '../../../src/documents/quotes/find-quote.ts';
import { policyWarnings } from '../../../src/draft/warnings/changed-policies.ts';
import { missingPolicies } from '../../../src/draft/warnings/missing-policies.ts';
import { KnowledgeBase } from '../../../src/engine/knowledge-base.ts';
import type { CompiledKb, Place } from '../../../src/kb/model.ts';
import type { Compilation } from '../../../src/language/compile.ts';
import type { Diagnostic, Source } from '../../../src/language/syntax/diagnostic.ts';
import { compileProject } from '../../../src/tables/sheets/compile-project.ts';
import { type Answer, answerFor, type TryJob } from '../try/answer.ts';
import { suggestionsFor, type TextSuggestions } from './text-suggestions.ts';

export interface ReasoningJob extends TryJob {
  opening: number;
  /** Changes whenever the sources do. A job with the same revision as the last is not compiled again. */
  revision: number;
  sources: Source[];
  policies: Source[];
  drafts?: Source[];
  /** The paths of Word and PDF files. */
  documents: string[];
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

export interface ReasoningReply {
  /** Present when the sources were compiled for this job. */
  checked?: CheckResult;
  answer: Answer;
}

/** Compiles, decides and explains. It runs in a worker, and keeps the last rules it compiled. */
export class Reasoner {
  #revision: number | undefined;
  #ready: { kb: CompiledKb; engine: KnowledgeBase } | undefined;

  /** By the text of a policy. Each finder caches its results, and most edits change no quote. */
  #finders = new Map<string, QuoteFinder>();

  reply(job: ReasoningJob, onEarlyResult?: (result: EarlyResult) => void): ReasoningReply {
    if (job.revision === this.#revision) return { answer: this.#answer(job) };
    const { kb, outline, diagnostics, places, citations, declaresOutputs } = compileProject(job.sources);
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

  #answer(job: ReasoningJob): Answer {
    return this.#ready ? answerFor(this.#ready.kb, this.#ready.engine, job) : { kind: 'rules-have-errors' };
  }
}
