/** Decides the facts in Try, and gathers all that the window shows of the decision. It runs in a worker. */

import { isWithin } from '../../../src/data/values/names.ts';
import { refuseRespeltKeys } from '../../../src/data/values/respelt-keys.ts';
import { type Because, becausesOf } from '../../../src/engine/because.ts';
import { Decision } from '../../../src/engine/decision.ts';
import { RequirementError } from '../../../src/engine/evaluation/requirements.ts';
import type { ResultMessage } from '../../../src/engine/evaluation/result.ts';
import type { Explanation } from '../../../src/engine/explain/explanation.ts';
import type { KnowledgeBase } from '../../../src/engine/knowledge-base.ts';
import type { Why } from '../../../src/engine/why/why.ts';
import { type FactProblem, HornbookError } from '../../../src/kb/errors.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { uniqueBy } from '../../../src/util/collections.ts';
import type { Entries } from './entries.ts';
import { byInterest, type ListResult, listResults } from './item-results.ts';
import { goalOf, subjectOf, type TryQuestion } from './question.ts';
import { readEntries } from './read-entries.ts';
import { type Unmet, unmetRequirements } from './unmet.ts';

export interface TryJob {
  entries: Entries;
  asked: TryQuestion | undefined;
  /** The path of the item that the explanation is about. */
  explained?: string | undefined;
  /** Without it, a rule gets only a sentence, as those of the other items always do. */
  showsEveryRule?: boolean | undefined;
}

export interface Decided {
  kind: 'decided';
  message: ResultMessage;
  isHypothesis: boolean;
  /** What was asked for, as goals: `fee`, `lines[].paid` or `lines[2].paid`. */
  asked: string[];
  /** The same as the explanation names it, with a path for each item. */
  reported: string[];
  why: Why;
  /** That of the item that the explanation is about, if the rules conclude any field of it. */
  itemWhy: Why | undefined;
  showsEveryRule: boolean;
  explanation: Omit<Explanation, 'text'>;
  /** The paths of the facts that are still needed. */
  missing: ReadonlySet<string>;
  /** Entries that counted as unknown. */
  unreadable: FactProblem[];
  lists: ListResult[];
  /** The path of the item that the explanation is about. */
  explained: string | undefined;
  /** The question is about an item that its list does not have. */
  lacksItem: boolean;
  /** Those behind the values of the whole case, and of the one item that was asked about. */
  messages: Because[];
  /** Each `require` that waits for facts, with their paths. */
  unchecked: { title: string; missing: string[] }[];
}

export type Answer = Decided | { kind: 'rules-have-errors' } | { kind: 'refused'; reason: string; unmet?: Unmet[] };

const MAX_RULES_EXPLAINED = 1000;

function messagesOf(decision: Decision, item: string | undefined): Because[] {
  const { variables } = Decision.runOf(decision).program;
  const messages = becausesOf(decision).filter(
    ({ variable }) => variables.has(variable) || (item && isWithin(variable, item)),
  );
  // A rule with several conclusions is a reason for each.
  return uniqueBy(messages.toReversed(), (each) => `${each.item} ${each.text}`).toReversed();
}

function whyOfItem(decision: Decision, lists: ListResult[], item: string | undefined): Why | undefined {
  const fields = lists.flatMap(({ items }) => items.find(({ path }) => path === item)?.fields ?? []);
  const results = fields.filter(({ isResult, isReadByCase }) => isResult || isReadByCase);
  const run = Decision.runOf(decision);
  const values = byInterest(results[0] ? results : fields).flatMap(({ path }) => run.valueAt(path) ?? []);
  return values[0] && Decision.whyOf(decision, values);
}

function decide(kb: CompiledKb, engine: KnowledgeBase, job: TryJob): Answer {
  const { entries, asked, explained, showsEveryRule = false } = job;
  const goal = asked && goalOf(asked, kb);
  const { facts, unreadable } = readEntries(entries, kb.inputs);
  refuseRespeltKeys(kb, facts);
  let decision: Decision;
  try {
    decision = engine.decide(facts, { goal });
  } catch (error) {
    if (!(error instanceof RequirementError)) throw error;
    return { kind: 'refused', reason: error.message, unmet: unmetRequirements(kb, facts, error.broken) };
  }
  const subject = asked && subjectOf(asked, kb.variables);
  const detailed = explained ?? subject?.item;
  const run = Decision.runOf(decision);
  // What an item adds to a total is no field of it, so it is told by its rules.
  const isInFull = showsEveryRule || (!!detailed && [...run.program.variables.values()].some(({ adds }) => adds));
  const explanation = Decision.explainInPart(
    decision,
    kb.blocks || kb.rules.length > MAX_RULES_EXPLAINED ? MAX_RULES_EXPLAINED : undefined,
    (item) => isInFull && (item === '' || isWithin(detailed ?? '', item)),
  );
  const names = (subject ? [subject.variable] : kb.variables.filter(({ output }) => output)).map(({ name }) => name);
  const values = Decision.valuesOf(decision);
  const shown = { asked: new Set(names), explanations: explanation.variables, explained: detailed };
  const [why, lists] = [decision.why(), listResults(run, shown)];
  return {
    kind: 'decided',
    message: decision.message,
    isHypothesis: goal?.value !== undefined,
    asked: goal ? [goal.variable] : names,
    reported: values.map(({ path }) => path),
    why,
    itemWhy: detailed && detailed === subject?.item ? why : whyOfItem(decision, lists, detailed),
    showsEveryRule,
    explanation,
    missing: new Set(decision.missing),
    unreadable,
    lists,
    explained: detailed,
    lacksItem: subject?.item !== undefined && values[0]?.item === undefined,
    messages: messagesOf(decision, subject?.item),
    unchecked: Decision.openRequirementsOf(decision).map(({ requirement: { title = '' }, missing }) => ({
      title,
      missing: [...missing],
    })),
  };
}

export function answerFor(kb: CompiledKb, engine: KnowledgeBase, job: TryJob): Answer {
  try {
    return decide(kb, engine, job);
  } catch (error) {
    const reason = error instanceof HornbookError ? error.message : `Hornbook itself failed to decide (${error})`;
    return { kind: 'refused', reason };
  }
}
