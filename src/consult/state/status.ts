import { someOf } from '../../analysis/examples/words.ts';
import { isWithin, pathText } from '../../data/values/names.ts';
import type { Decision } from '../../engine/decision.ts';
import { typeInWords } from '../../engine/explain/read-back.ts';
import { findFact, valueAt } from '../../engine/facts/fact-paths.ts';
import type { Reason } from '../../engine/reasons.ts';
import { amountInWords } from '../../kb/amounts.ts';
import type { Type } from '../../kb/model.ts';
import { parseNumber } from '../../kb/numbers.ts';
import { capitalised, counted, listed } from '../../util/wording.ts';
import { breachInWords, describeFact, describeValue, isListOfRecords, type ResolvedFact } from '../facts/fact-set.ts';
import { howToRemove } from '../facts/list-items.ts';
import { titleOfKb } from '../facts/named-kb.ts';
import type { StatedFact } from '../facts/saved-consultation.ts';
import { answerInWords } from './answer-in-words.ts';
import type { ConsultationState } from './consultation-state.ts';
import { factsToAsk, reasonsToShow } from './results.ts';

export interface DisplayedFact extends StatedFact {
  label: string;
  /** The value in words. */
  words: string;
}

export interface InterviewQuestion {
  fact: string;
  label: string;
  ask: string;
  /** What kind of answer is wanted. */
  hint: string;
  /** Answers to offer. */
  choices: string[];
}

/** Where a consultation stands. */
export interface ConsultationStatus {
  /**
   * `choose`: which knowledge base is meant? `confirm`: are the facts taken from a text, or those assumed, right?
   * `ask`: facts are missing. `done`: the goal is settled. `open`: it is not, or a `require` is unchecked, and the user
   * does not know the rest.
   */
  stage: 'choose' | 'confirm' | 'ask' | 'done' | 'open';
  /** What to tell the user now. It is never written by a model. */
  say: string;
  kb?: { id: string; hash: string };
  /** Before `done` it may rest on facts that nobody has confirmed. */
  decision?: Decision;
  /** Those that were given, and then the assumed ones that the decision relies on. */
  facts: DisplayedFact[];
  /** Statements that contradict each other or break a `require`. They count as unknown. */
  disputed: DisplayedFact[];
  /** All that can be asked now, the most informative first. */
  questions: InterviewQuestion[];
  reasons: Reason[];
  /** How many more reasons the items of long lists have. */
  reasonsLeftOut?: number;
}

/** Whether there is nothing left to ask. */
export const isFinal = ({ stage }: Pick<ConsultationStatus, 'stage'>): boolean => stage === 'done' || stage === 'open';

/** The assumptions that the user is being asked to accept or correct. */
export function offeredIn({ stage, facts }: Pick<ConsultationStatus, 'stage' | 'facts'>): DisplayedFact[] {
  const open = stage === 'confirm' ? facts.filter(({ unconfirmed }) => unconfirmed) : [];
  return open.every(({ from }) => from === 'assumed') ? open : [];
}

const toDisplayed = (resolved: ResolvedFact): DisplayedFact => {
  const { path, ...statement } = resolved;
  return { ...statement, label: path.label, words: describeValue(resolved) };
};

const withQuote = (resolved: ResolvedFact): string =>
  `${describeFact(resolved)}${resolved.quote ? ` (“${resolved.quote.replace(/\s+/g, ' ')}”)` : ''}`;

/** A list is assumed to hold only the items that were mentioned, so the user must confirm its length too. */
function lengthsOf({ namedKb, factSet }: ConsultationState, toConfirm: readonly ResolvedFact[]): string[] {
  const facts = factSet.facts();
  const lists = toConfirm.flatMap(({ path: { steps } }) =>
    steps.flatMap((step, at) => (typeof step === 'number' ? pathText(steps.slice(0, at)) : [])),
  );
  return [...new Set(lists)].flatMap((list) => {
    const path = findFact(namedKb.kb.inputs, list);
    const items = path && valueAt(facts, path.steps);
    return Array.isArray(items) ? `${path?.label}: ${counted(items.length, 'item')}, and no more` : [];
  });
}

export function hintAndChoices(type: Type): Pick<InterviewQuestion, 'hint' | 'choices'> {
  if (isListOfRecords(type)) return { hint: 'first, how many there are', choices: ['None'] };
  if (type.kind === 'record') return { hint: 'first, whether there is one: yes or no', choices: ['Yes', 'No'] };
  if (type.kind === 'list') return { hint: `${typeInWords(type)}, with semicolons between them`, choices: ['None'] };
  const listed = type.kind === 'boolean' ? ['Yes', 'No'] : 'choices' in type ? (type.choices ?? []) : [];
  const isPercent = type.kind === 'number' && type.unit === 'percent';
  const choices = isPercent ? listed.map((choice) => amountInWords(parseNumber(choice) ?? 0, type)) : listed;
  const example = type.kind === 'date' ? '30 June 2025' : isPercent && choices.length === 0 && '20%';
  const hint = example ? `${typeInWords(type)}, like ${example}` : typeInWords(type);
  return { hint, choices: [...choices, ...(type.optional ? ['None'] : [])] };
}

export function questionsIn(state: ConsultationState, decision: Decision): InterviewQuestion[] {
  const { factSet } = state;
  const { disputes, breaches } = factSet;
  const disputeOf = (fact: string) => [...disputes.keys()].find((whole) => isWithin(fact, whole));
  const askable = factsToAsk(decision)
    .map(({ fact }) => fact)
    .filter((fact) => !state.saved.skipped.some((whole) => isWithin(fact, whole)));
  return [
    ...new Set([...askable.flatMap((fact) => disputeOf(fact) ?? []), ...askable.filter((fact) => !disputeOf(fact))]),
  ].flatMap((fact) => {
    const path = findFact(state.inputs, fact);
    if (!path) return [];
    const { label, field, steps } = path;
    const plain = field.ask === undefined ? `${label}?` : steps.length > 1 ? `${label}. ${field.ask}` : field.ask;
    const rivals = disputes.get(fact);
    const breach = breaches.find((each) => each.fact === fact);
    const why = breach
      ? capitalised(breachInWords(breach, factSet))
      : rivals && `These contradict each other: ${someOf(rivals.map(withQuote))}`;
    const ask = why ? `${why}. ${plain}` : plain;
    return { fact, label, ask, ...hintAndChoices(field.type) };
  });
}

export function statusOf(state: ConsultationState): ConsultationStatus {
  const { saved, namedKbs } = state;
  if (saved.kb === undefined) {
    const titles = namedKbs.map((namedKb) => `“${titleOfKb(namedKb)}”`);
    const say = `Which do you mean: ${listed(titles, 'or')}?`;
    return { stage: 'choose', say, facts: [], disputed: [], questions: [], reasons: [] };
  }
  const { factSet, namedKb } = state;
  const decision = state.decide();
  const [questions, assumed] = [questionsIn(state, decision), state.assumedBy(decision)];
  const displayed = factSet.displayed;
  const disputed = [...factSet.disputes.values()].flat();
  const empty = factSet.lists.flatMap((list) => factSet.emptyItemsOf(list));
  // An item with no facts exists if a later one does. It is shown so that the user can remove it.
  const stated = new Set([...displayed, ...disputed].map(({ fact }) => fact));
  const passedOver = empty.flatMap(({ fact, path }): ResolvedFact | [] =>
    stated.has(fact) ? [] : { fact, path, value: {}, from: 'answer' },
  );
  const common = {
    kb: { id: namedKb.id, hash: namedKb.engine.hash },
    decision,
    facts: [...displayed, ...passedOver, ...assumed].map(toDisplayed),
    disputed: disputed.map(toDisplayed),
    questions,
    ...reasonsToShow(decision),
  };
  const toConfirm = displayed.filter(({ unconfirmed }) => unconfirmed);
  if (toConfirm.length > 0) {
    const lines = [...toConfirm.map(withQuote), ...passedOver.map(describeFact), ...lengthsOf(state, toConfirm)];
    const say = ['I understood this:', ...lines.map((line) => `- ${line}`), 'Is that right?'].join('\n');
    return { stage: 'confirm', say, ...common };
  }
  const asks = questions.map(({ ask, hint }) => `${ask} (${hint})`);
  if (asks[0]) {
    const say =
      saved.allAtOnce && asks[1] ? ['I still need to know:', ...asks.map((ask) => `- ${ask}`)].join('\n') : asks[0];
    return { stage: 'ask', say, ...common };
  }
  const offered = assumed.filter(({ unconfirmed }) => unconfirmed);
  if (offered[0]) {
    const say = [
      'Nobody has said otherwise, so I have assumed this:',
      ...offered.map(({ path, value }) => `- ${describeFact({ path, value })}`),
      `Is that right? Say yes, or no to be asked, or correct it like this: “${offered[0].path.label}: …”.`,
    ].join('\n');
    return { stage: 'confirm', say, ...common };
  }
  const irrelevant = [...factSet.disputes].map(([fact, rivals]) => {
    const breach = factSet.breaches.find((each) => each.fact === fact);
    if (breach) return `${capitalised(breachInWords(breach, factSet))}.`;
    return `These contradict each other, but change nothing: ${someOf(rivals.map(withQuote))}.`;
  });
  const blocking = empty.find(({ fact }) => decision.missing.some((each) => isWithin(each, fact)));
  const advice = blocking
    ? [`Nothing is known of ${blocking.path.label}. If there is no such item, ${howToRemove(blocking.path)}.`]
    : [];
  const say = [answerInWords(decision), ...irrelevant, ...advice].join('\n');
  return { stage: decision.missing.length > 0 || decision.unchecked?.length ? 'open' : 'done', say, ...common };
}
