/** Compares what a case expects with what the rules gave, and words each difference. */
import { jsonOrAmount, numberOf } from '../data/values/marked-numbers.ts';
import { ruleIdsOf, type Settlement } from '../engine/evaluation/settle.ts';
import { amountOrDigits } from '../kb/amounts.ts';
import { isMoment, parseResultMoment } from '../kb/dates.ts';
import { NoValue } from '../kb/errors.ts';
import { isObject, type Json } from '../kb/json.ts';
import { equal } from '../kb/logic.ts';
import type { Type } from '../kb/model.ts';
import { asResult, compareNumbers, isNum, type Num, negate, subtract } from '../kb/numbers.ts';
import { fieldNamed, itemOrSelf } from '../kb/types.ts';
import { Failure, type RuntimeValue, toJson, Unknown } from '../kb/values.ts';
import { unlessThrown } from '../util/catching.ts';
import { firstFew, listed, ticked } from '../util/wording.ts';
import type { CaseDifference } from './case.ts';

/** What the rules gave for a variable, or for a field of one item. */
export interface Judged {
  settlement: Settlement;
  type?: Type;
}

/** A case can only state the digits that a caller gets, so a result such as a third is rounded to those first. */
function distance(expected: Num, actual: Num): Num | undefined {
  const difference = unlessThrown(NoValue, () => subtract(expected, asResult(actual)));
  return difference !== undefined && compareNumbers(difference, 0) < 0 ? negate(difference) : difference;
}

/** Equal as the language sees it, give or take the tolerance. Fields that a record leaves out are not judged. */
function matches(expected: Json, actual: RuntimeValue, type: Type | undefined, tolerance: Num): boolean {
  const number = numberOf(expected);
  if (number !== undefined) {
    const difference = isNum(actual) ? distance(number, actual) : undefined;
    return difference !== undefined && compareNumbers(difference, tolerance) <= 0;
  }
  if (Array.isArray(expected)) {
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((item, at) => matches(item, actual[at] ?? null, type && itemOrSelf(type), tolerance))
    );
  }
  if (isObject(expected)) {
    return (
      actual instanceof Map &&
      Object.entries(expected).every(([name, field]) =>
        matches(field, actual.get(name) ?? null, fieldNamed(type, name)?.type, tolerance),
      )
    );
  }
  const moment = typeof expected === 'string' && isMoment(actual) && parseResultMoment(expected);
  return equal(moment || expected, actual, type) === true;
}

/** Why a variable has no value, to follow "it". */
export function whyNoValue(settlement: Settlement): string {
  const { gap, status } = settlement;
  if (status === 'conflict') return `is in conflict between ${listed(ruleIdsOf(settlement.cited).map(ticked))}`;
  if (gap instanceof Failure) return `failed: ${gap.cause.message}`;
  return gap instanceof Unknown
    ? `stayed undetermined, for want of ${listed([...gap.missing].map(ticked))}`
    : 'has no value';
}

/** A message, and the cause that it gives. `more` ends both. */
function whatHappened({ settlement, type }: Judged, opening: string, more = ''): { cause?: string; message: string } {
  const { status, cited, value } = settlement;
  if (status !== 'decided') {
    const cause = `it ${whyNoValue(settlement)}${more}`;
    return { ...(status !== 'none' && { cause }), message: `${opening}, but ${cause}` };
  }
  const rules = ruleIdsOf(cited);
  const cause = (rules.length > 0 ? ` from ${firstFew(rules.map(ticked), 5)}` : '') + more;
  const message = `${opening}, got ${jsonOrAmount(toJson(value), type)}${cause}`;
  return { ...(cause && { cause: cause.trimStart() }), message };
}

export function judgeValue(
  variable: string,
  expected: Json,
  judged: Judged,
  tolerance: Num,
): CaseDifference | undefined {
  const { settlement, type } = judged;
  const { status } = settlement;
  const actual = status === 'decided' ? settlement.value : null;
  if (matches(expected, actual, type, tolerance)) return undefined;
  const number = numberOf(expected);
  const difference = number !== undefined && isNum(actual) ? distance(number, actual) : undefined;
  const wanted = expected === null ? 'no value' : jsonOrAmount(expected, type);
  const offBy =
    difference === undefined ? '' : ` (off by ${amountOrDigits(difference, type?.kind === 'number' ? type : {})})`;
  const said = whatHappened(judged, `${ticked(variable)}: expected ${wanted}`, offBy);
  return { kind: 'value', variable, expected, actual: toJson(actual), status, ...said };
}

/**
 * Judges an expectation of "no value". A conflict or a failure does not meet it, and neither does a value that is
 * missing only because the case misspelt a fact.
 */
export function judgeNoValue(variable: string, judged: Judged, misspelt: string[]): CaseDifference | undefined {
  const { status, gap } = judged.settlement;
  const missing = gap instanceof Unknown ? [...gap.missing] : [];
  const misspeltFact = misspelt.find((name) => missing.some((fact) => fact === name || fact.startsWith(`${name}.`)));
  if (status !== 'conflict' && status !== 'failed' && !misspeltFact) return undefined;
  const cause = misspeltFact ? `; ${ticked(misspeltFact)} seems to be misspelt in this case` : '';
  const said = whatHappened(judged, `${ticked(variable)}: expected no value`, cause);
  return { kind: 'value', variable, expected: null, actual: null, status, ...said };
}

export function judgeStatus(variable: string, expected: string, judged: Judged): CaseDifference | undefined {
  const { status } = judged.settlement;
  const said = whatHappened(judged, `${ticked(variable)}: expected the status ${expected}`);
  return status === expected ? undefined : { kind: 'status', variable, expected, actual: status, status, ...said };
}

/** Whatever a case expects of an item that is not there, it must not pass. */
export const noSuchItem = (variable: string, expected: Json, why: string): CaseDifference => ({
  kind: 'value',
  variable,
  expected,
  actual: null,
  noSuchItem: true,
  cause: why,
  message: `${ticked(variable)}: there is no such item, as ${why}`,
});

export function judgeMissing(expected: string[], actual: string[]): CaseDifference | undefined {
  if (new Set(expected).size === actual.length && expected.every((fact) => actual.includes(fact))) return undefined;
  const named = (facts: string[]) => listed(facts.map(ticked)) || 'nothing';
  return {
    kind: 'missing',
    expected,
    actual,
    message: `expected ${named(expected)} to be missing, got ${named(actual)}`,
  };
}
