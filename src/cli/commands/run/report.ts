/** One decision as lines for a terminal. */

import { jsonOrAmount } from '../../../data/values/marked-numbers.ts';
import { type Because, becausesOf } from '../../../engine/because.ts';
import { Decision } from '../../../engine/decision.ts';
import type { Outcome } from '../../../engine/evaluation/result.ts';
import { causeInWords } from '../../../engine/explain/explain.ts';
import { entry, type Json } from '../../../kb/json.ts';
import type { Type } from '../../../kb/model.ts';
import { printName } from '../../../kb/print.ts';
import { toJson } from '../../../kb/values.ts';
import { groupBy } from '../../../util/collections.ts';

function outcomeLine(outcome: Outcome, value: Json, type: Type): string {
  switch (outcome.status) {
    case 'decided':
      return ` = ${jsonOrAmount(value, type)}${outcome.rules.length > 0 ? `  (${outcome.rules.join(', ')})` : ''}`;
    case 'undetermined': {
      const soFar = outcome.soFar === undefined ? '' : `; ${jsonOrAmount(outcome.soFar, type)} so far`;
      return ` is undetermined: it needs ${outcome.missing.join(', ')}${soFar}`;
    }
    case 'none':
      return ' has no value';
    case 'conflict':
      return ` is in conflict: ${outcome.rules.join(', ')} disagree`;
    case 'failed':
      return ` failed: ${causeInWords(outcome.cause)}`;
  }
}

const becauseLine = ({ item, text }: Because): string => (item ? `${item}: ${text}` : text);

const VERDICTS: Partial<Record<Decision['message'], string>> = { PASSED: 'confirmed', FAILED: 'refuted' };

/** Each item's results stand under its path. An explanation has the messages already, so they can be left out. */
export function report(decision: Decision, goal: string | undefined, withMessages: boolean): string {
  const { outcomes, missing, assumed = [], unchecked = [], state, message } = Decision.exactOf(decision);
  const messages = groupBy(withMessages ? becausesOf(decision) : [], ({ variable }) => variable);
  const lines: string[] = [];
  const printed = new Set<string>();
  let heading: string | undefined;
  for (const { path, target, item, settlement } of Decision.valuesOf(decision)) {
    if (printed.has(path)) continue;
    printed.add(path);
    const own = item && path === `${item.path}.${target.field}` ? item.path : undefined;
    if (own !== undefined && own !== heading) lines.push(own);
    heading = own;
    const margin = own === undefined ? '' : '  ';
    const name = own !== undefined || !target.list ? printName(target.field) : path;
    const value = settlement.status === 'decided' ? toJson(settlement.value) : null;
    lines.push(margin + name + outcomeLine(entry(outcomes, path) as Outcome, value, target.variable.type));
    for (const each of messages.get(path) ?? []) lines.push(`${margin}  ${becauseLine(each)}`);
  }
  for (const [variable, found] of messages)
    if (!printed.has(variable)) for (const each of found) lines.push(`For ${variable}: ${becauseLine(each)}`);
  if (assumed.length > 0) lines.push(`Assumed, as not given: ${assumed.join(', ')}`);
  for (const title of unchecked) lines.push(`Not checked, for want of facts: ${title}`);
  const verdict = goal?.includes('=') && VERDICTS[message] ? `: ${goal} is ${VERDICTS[message]}` : '';
  const toAsk = missing.length > 0 ? `: ask for ${missing.join(', ')}` : '';
  return [...lines, `${state} ${message}${verdict}${toAsk}`].join('\n');
}
