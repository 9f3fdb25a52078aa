import { decideWithoutFacts } from '../consult/facts/named-kb.ts';
import { factsToAsk, reasonsToShow } from '../consult/state/results.ts';
import { Decision } from '../engine/decision.ts';
import type { Goal } from '../engine/evaluation/goal.ts';
import { findFact } from '../engine/facts/fact-paths.ts';
import { parseDay } from '../kb/dates.ts';
import { FactError, HornbookError } from '../kb/errors.ts';
import { isRecord, writeJson } from '../kb/json.ts';
import { nearest } from '../kb/text.ts';
import { currentDate } from '../util/today.ts';
import { ticked } from '../util/wording.ts';
import type { ServedKnowledgeBase } from './registry.ts';

export interface RequestProblem {
  /** A path within the request, such as `facts.bags[2].weight`. */
  field: string;
  message: string;
}

export class BadRequest extends HornbookError {
  readonly problems: RequestProblem[];

  constructor(problems: RequestProblem[]) {
    super(problems.map(({ message }) => message).join('\n'));
    this.problems = problems;
  }
}

const FIELDS: Record<string, [isValid: (value: unknown) => boolean, wanted: string]> = {
  facts: [isRecord, 'names with values, like {"age": 30}'],
  goal: [
    (value) =>
      typeof value === 'string' ||
      (isRecord(value) && Object.keys(value).every((key) => /^(variable|value)$/.test(key))),
    '"name", "name=value" or {"variable": "name", "value": value}',
  ],
  today: [
    (value) => typeof value === 'string' && !!parseDay(value),
    'a day of the calendar as year-month-day, like "2025-06-30"',
  ],
  why: [(value) => typeof value === 'boolean', 'true or false'],
  explain: [(value) => typeof value === 'boolean', 'true or false'],
};

interface DecideRequest {
  facts?: Record<string, unknown>;
  goal?: Goal;
  today?: string;
  why?: boolean;
  explain?: boolean;
}

function checkRequest(request: unknown, { kb }: ServedKnowledgeBase): DecideRequest {
  if (!isRecord(request))
    throw new BadRequest([{ field: 'body', message: 'the body must be an object, like {"facts": {"age": 30}}' }]);
  const given = Object.entries(request).filter(([field, value]) => value !== null || field === 'facts');
  const problems = given.flatMap(([field, value]): RequestProblem | [] => {
    const [isValid, wanted] = Object.hasOwn(FIELDS, field) ? (FIELDS[field] ?? []) : [];
    if (isValid) return isValid(value) ? [] : { field, message: `${ticked(field)} must be ${wanted}` };
    const closest = nearest(field, Object.keys(FIELDS), true);
    const hint = findFact(kb.inputs, field) ? '; put it under `facts`' : closest ? `; write ${ticked(closest)}` : '';
    return { field, message: `a request has no ${ticked(field)}${hint}` };
  });
  if (problems.length > 0) throw new BadRequest(problems);
  return Object.fromEntries(given);
}

/** Turns a `HornbookError` into a `BadRequest` about this field. Any other error is returned as it is. */
export function asBadRequest(field: string, error: unknown): unknown {
  if (error instanceof FactError)
    return new BadRequest(
      error.problems.map(({ fact, message }) => ({ field: fact ? `${field}.${fact}` : field, message })),
    );
  return error instanceof HornbookError ? new BadRequest([{ field, message: error.message }]) : error;
}

export function atField<T>(field: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw asBadRequest(field, error);
  }
}

function decide({ engine }: ServedKnowledgeBase, { facts = {}, goal, today = currentDate() }: DecideRequest) {
  try {
    return atField('facts', () => engine.decide(facts, { goal, today }));
  } catch (error) {
    // The goal is at fault if it is refused without any facts.
    if (goal !== undefined) atField('goal', () => decideWithoutFacts(engine, goal));
    throw error;
  }
}

/** `parameters` are the names under which the caller gives inputs, where they are not the inputs' own. */
function additionsTo(
  decision: Decision,
  { id, kb, engine }: ServedKnowledgeBase,
  parameters?: ReadonlyMap<string, string>,
) {
  const questions = factsToAsk(decision).map(({ fact, requirement }) => {
    const found = findFact(kb.inputs, fact);
    return {
      fact,
      label: found?.label ?? fact,
      ask: found?.field.ask,
      requirement,
      parameter: parameters?.get(String(found?.steps[0])),
    };
  });
  const warnings = decision.warnings.map(({ fact, message }): RequestProblem => ({ field: `facts.${fact}`, message }));
  return { ...reasonsToShow(decision), questions, warnings, kb: { id, hash: engine.hash } };
}

/** The decision as JSON text with every digit, with the rules behind it and the facts to ask for. Throws a `BadRequest`. */
export function answerDecideRequest(served: ServedKnowledgeBase, request: unknown): string {
  const asked = checkRequest(request, served);
  const decision = decide(served, asked);
  return decision.toExactJSON({
    ...additionsTo(decision, served),
    why: asked.why ? decision.why() : undefined,
    explanation: asked.explain ? atField('explain', () => decision.explain()) : undefined,
  });
}

const MAX_TOOL_REASONS = 8;

/** The account of a result that waits for facts goes through every rule that may yet apply, so only the questions are given. */
function whyForTool(decision: Decision): string {
  if (decision.message !== 'MISSING_VALUES') return decision.why().text;
  const settled = Decision.valuesOf(decision).filter(({ settlement }) => settlement.status !== 'undetermined');
  if (!settled[0]) return 'Nothing is settled yet. Ask the `questions`.';
  return `${Decision.whyOf(decision, settled).text}\n\nThe rest is not settled yet. Ask the \`questions\`.`;
}

/** The same for a chatbot, which pays for every word: the why comes first, as text alone, and stands in for most reasons. */
export function answerToolCall(
  served: ServedKnowledgeBase,
  facts: object,
  parameters: ReadonlyMap<string, string>,
): string {
  const decision = decide(served, checkRequest({ facts }, served));
  const { reasons, reasonsLeftOut = 0, ...rest } = additionsTo(decision, served, parameters);
  const kept = reasons.filter(
    ({ variable, message }, at) =>
      at < MAX_TOOL_REASONS || message !== undefined || Object.hasOwn(decision.values, variable),
  );
  return writeJson({
    why: { text: whyForTool(decision) },
    ...Decision.exactOf(decision),
    reasons: kept,
    reasonsLeftOut: reasonsLeftOut + reasons.length - kept.length || undefined,
    ...rest,
  });
}

export const refusalOf = ({ message, problems }: BadRequest): string => writeJson({ error: message, problems });
