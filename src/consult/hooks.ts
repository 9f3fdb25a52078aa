// A program's hooks into a consultation: sources look facts up, and actions run when a conclusion is reached.
import { isWithin, pathText } from '../data/values/names.ts';
import type { Goal } from '../engine/evaluation/goal.ts';
import { findFact } from '../engine/facts/fact-paths.ts';
import { HornbookError } from '../kb/errors.ts';
import { entry, type Json, type JsonObject } from '../kb/json.ts';
import { messageOf, orError } from '../util/catching.ts';
import { decideWithoutFacts, type NamedKb } from './facts/named-kb.ts';
import type { ConsultationState } from './state/consultation-state.ts';
import { questionsIn } from './state/status.ts';

/** Looks a fact up. Undefined leaves it for the user to give. */
export type FactSource = (known: { kb: string; facts: JsonObject }) => unknown;

type FactSources = Readonly<Record<string, FactSource>>;

export interface Action {
  /** Recorded in the consultation, so that the action runs only once. */
  name: string;
  /** A conclusion such as `"accepted=true"`, or a variable that has any value. */
  when: Goal;
  /** `items` is there if the rules have outputs for items. */
  run(outcome: { kb: string; facts: JsonObject; conclusions: JsonObject; items?: JsonObject }): unknown;
}

/** Asks a source when its fact would be assumed or is the next to be asked for, and never twice. */
export async function fetchFacts(state: ConsultationState, sources: FactSources): Promise<void> {
  const { saved, namedKb } = state;
  const sourced = (fact: string) =>
    [fact, String(findFact(namedKb.kb.inputs, fact)?.steps[0])].find(
      (name) => entry(sources, name) && !saved.fetched.includes(name),
    );
  // A source for a whole list or record could only repeat or contradict what is known of it.
  const isUntouched = (fact: string) => !saved.statements.some((each) => isWithin(each.fact, sourced(fact) ?? fact));
  for (;;) {
    const decision = state.decide();
    const questions = questionsIn(state, decision).slice(0, saved.allAtOnce ? undefined : 1);
    const wanted = [
      ...state
        .assumedBy(decision)
        .map(({ fact }) => fact)
        .filter(isUntouched),
      ...questions.map(({ fact }) => fact),
    ];
    const path = findFact(namedKb.kb.inputs, wanted.map(sourced).find(Boolean) ?? '');
    if (!path) return;
    const fact = pathText(path.steps);
    saved.fetched.push(fact);
    try {
      const value = await entry(sources, fact)?.({ kb: namedKb.id, facts: state.factSet.facts() });
      const isKnown = value !== undefined && (value !== null || path.field.type.optional);
      state.record('source', `The source of ${path.label} ${isKnown ? 'answered' : 'does not know'}.`);
      if (isKnown) state.setFact(path, value as Json, { from: 'source' }, false);
    } catch (error) {
      state.notify(`${path.label} could not be looked up: ${messageOf(error)}.`);
      state.doubt(path);
    }
  }
}

/** An action is marked as run before it starts, since paying twice is worse than a reported error. */
export async function runActions(state: ConsultationState, actions: readonly Action[]): Promise<void> {
  const { saved, namedKb } = state;
  const failures: unknown[] = [];
  for (const { name, when, run } of actions) {
    if (saved.acted.includes(name) || faultOf(namedKb, when)) continue;
    const facts = state.factSet.facts();
    const due = namedKb.engine.decide(state.factSet.factsToDecide(), { today: saved.today, goal: when });
    const isInDoubt = due.unchecked?.length || state.assumedBy(due).some(({ unconfirmed }) => unconfirmed);
    if (due.message !== 'PASSED' || isInDoubt) continue;
    saved.acted.push(name);
    try {
      const { values, items } = state.conclusions();
      await run({ kb: namedKb.id, facts, conclusions: { ...values, ...due.values }, ...(items && { items }) });
      state.record('action', `Ran “${name}”.`);
    } catch (error) {
      failures.push(error);
      state.record('action', `“${name}” failed: ${messageOf(error)}.`);
    }
  }
  if (failures.length > 0)
    throw new HornbookError(`an action failed, and will not be run again: ${failures.map(messageOf).join('; ')}`, {
      cause: failures[0],
    });
}

function faultOf({ engine }: NamedKb, goal: Goal): HornbookError | undefined {
  return orError(HornbookError, () => void decideWithoutFacts(engine, goal));
}

/** A misspelt name would otherwise be a source that is never asked, or an action that never runs. */
export function checkHooks(namedKbs: readonly NamedKb[], sources: FactSources, actions: readonly Action[]): void {
  for (const fact of Object.keys(sources))
    if (!namedKbs.some(({ kb }) => findFact(kb.inputs, fact)))
      throw new HornbookError(`there is a source for \`${fact}\`, which is not an input`);
  for (const [at, { name, when }] of actions.entries()) {
    if (!name || !when || actions.findIndex((other) => other.name === name) < at)
      throw new HornbookError('each action needs a `when`, and a `name` of its own');
    const faults = namedKbs.map((namedKb) => faultOf(namedKb, when));
    if (faults.every(Boolean)) throw new HornbookError(`the action “${name}” can never run: ${faults[0]?.message}`);
  }
}
