/** Turns a person's answers into facts, or says why one cannot be taken. */

import { isWithin, pathText } from '../../data/values/names.ts';
import { respeltKeyAt } from '../../data/values/respelt-keys.ts';
import { type FactPath, valueAt } from '../../engine/facts/fact-paths.ts';
import type { FactProblem } from '../../kb/errors.ts';
import type { Json } from '../../kb/json.ts';
import { counted } from '../../util/wording.ts';
import { otherCurrencyProblem } from '../answers/money.ts';
import type { ParsedAnswer } from '../answers/parsed-answer.ts';
import { isWithinItemLimit } from '../facts/fact-names.ts';
import { breachInWords } from '../facts/fact-set.ts';
import { howToRemove, isItem, type ListItem, positionIn } from '../facts/list-items.ts';
import type { ConsultationState, Origin } from './consultation-state.ts';
import { keepItem, makeUnknown, removeItems } from './forget-facts.ts';

export interface GivenAnswer {
  path: FactPath;
  answer: ParsedAnswer;
  origin?: Origin | undefined;
}

/** The empty items to remove so that a list has `count` items. Undefined if there are too few empty ones. */
function surplusOf(state: ConsultationState, list: FactPath, count: number): ListItem[] | undefined {
  const { factSet } = state;
  const surplus = factSet.lengthOf(list) - count;
  if (surplus <= 0) return [];
  const empty = factSet.emptyItemsOf(list);
  return empty.length >= surplus ? empty.slice(-surplus) : undefined;
}

/** Why an answer cannot be applied, as the rest of a sentence that starts with the fact's label. */
export function problemWith(state: ConsultationState, path: FactPath, answer: ParsedAnswer): string | undefined {
  if (!isWithinItemLimit(path, state.saved.statements.length))
    return 'is too far down its list; say first how many there are';
  const item = state.itemOf(path);
  if ('problem' in answer) return answer.problem;
  if (item && isItem(path) && path.field.type.kind !== 'record') {
    const length = state.factSet.lengthOf(item.list);
    if (item.at > length) return `is too far down its list, which has ${counted(length, 'item')}`;
    if ('unknown' in answer) return `needs a value; to take it out, ${howToRemove(path)}`;
  }
  const respelt = 'value' in answer && respeltKeyAt(state.namedKb.kb, path.steps, answer.value);
  if (respelt) return respelt;
  if ('quote' in answer && answer.quote) return otherCurrencyProblem(path, answer.quote, state.factSet.agreed);
  if (!('count' in answer) || answer.count === 0 || surplusOf(state, path, answer.count)) return undefined;
  const length = state.factSet.lengthOf(path);
  const last = state.itemOf({ ...path, steps: [...path.steps, length - 1] })?.path ?? path;
  return `has ${counted(length, 'item')}, and I cannot tell which to leave out; for example, ${howToRemove(last)}`;
}

function takeCount(state: ConsultationState, list: FactPath, count: number, origin: Origin): void {
  const fact = pathText(list.steps);
  removeItems(state, surplusOf(state, list, count) ?? []);
  const length = state.factSet.lengthOf(list);
  // What was looked up or concluded from the list may rest on its length.
  if (count > length) state.dropDependents((each) => isWithin(each.fact, fact));
  state.clear(fact, (each) => positionIn(list, each.fact) !== undefined);
  // The user may reject an unconfirmed count, and that must not remove the items that were there before.
  for (let at = 0; at < count; at++)
    state.saved.statements.push({
      fact: pathText([...list.steps, at]),
      value: {},
      ...(at < length ? { from: origin.from } : origin),
    });
  state.record('fact', `${list.label} has ${counted(count, 'item')}.`);
}

/** Applies an answer, or logs a notice that says why it cannot be applied. */
export function applyAnswer(
  state: ConsultationState,
  path: FactPath,
  answer: ParsedAnswer,
  origin: Origin = { from: 'answer' },
): void {
  const item = state.itemOf(path);
  const problem = problemWith(state, path, answer);
  if (problem) {
    state.notify(`${path.label} ${problem}.`);
    state.doubt(path);
  } else if ('value' in answer) {
    const { value, ...marks } = answer;
    if (!item || !isItem(path) || path.field.type.kind === 'record')
      state.setFact(path, value, { ...marks, ...origin }, true);
    else {
      // A list of plain values is one statement, so it is rewritten with its other items.
      const items = (valueAt(state.factSet.facts(), item.list.steps) ?? []) as Json[];
      state.setFact(item.list, items.toSpliced(item.at, 1, value), { ...marks, ...origin }, true);
    }
  } else if ('unknown' in answer) {
    makeUnknown(state, path);
    if (item) keepItem(state, item.fact, 'answer');
    state.saved.skipped.push(pathText(path.steps));
  } else if ('count' in answer && answer.count > 0) takeCount(state, path, answer.count, origin);
  else state.setFact(path, [], origin, true);
}

/**
 * Applies answers together, since only together may they meet a `require`. If they break one, nothing changes, and
 * this gives the fact at fault and the reason, as the rest of a sentence.
 */
export function applyAnswers<Given extends GivenAnswer>(
  state: ConsultationState,
  answers: readonly Given[],
  apply = ({ path, answer, origin }: Given) => applyAnswer(state, path, answer, origin),
): FactProblem | undefined {
  const [before, removals] = [state.namedKb.kb.requirements && structuredClone(state.saved), state.removed.length];
  answers.forEach(apply);
  const given = answers.flatMap(({ path, answer }) =>
    'value' in answer || 'count' in answer ? pathText(path.steps) : [],
  );
  const breach = state.factSet.breaches.find(({ fact }) =>
    given.some((each) => isWithin(each, fact) || isWithin(fact, each)),
  );
  if (!before || !breach) return undefined;
  const message = breachInWords(breach, state.factSet);
  Object.assign(state.saved, before);
  if (!before.assumptions?.length) delete state.saved.assumptions;
  state.removed.length = removals;
  return { fact: breach.fact, message };
}
