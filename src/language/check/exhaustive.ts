import { type ConstantComparison, conditionKey, readComparison } from '../../kb/comparisons.ts';
import { isMoment } from '../../kb/dates.ts';
import { comparableText } from '../../kb/exact-text.ts';
import { isOperation } from '../../kb/expressions.ts';
import type { Expression, Type } from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { fold } from '../../kb/text.ts';
import { isOrdered } from '../../kb/types.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { sortedUnique } from '../../util/collections.ts';

type Sample = number | string | boolean | null;
type Test =
  { subject: string; passes: (sample: Sample) => boolean } | { every: boolean; parts: Test[] } | { not: Test };

// Enough for any table that a person would write. Past it, the conditions do not count as exhaustive.
const STEPS = 200_000;

function sampleOf(value: RuntimeValue, exact: boolean): Sample | undefined {
  if (isNum(value)) return Number(value);
  if (isMoment(value)) return Date.parse(value.toString()) / 86_400_000;
  if (typeof value === 'string') return comparableText(value, exact);
  return typeof value === 'boolean' || value === null ? value : undefined;
}

/** Whether a sample passes a comparison with these constants. None passes an ordering, which fails rather than being false. */
export function passes(sample: Sample, op: ConstantComparison['op'], constants: readonly Sample[]): boolean {
  if (op === 'in' || op === 'holds') return constants.includes(sample);
  if (typeof sample !== 'number') return true;
  const [low, high] = constants as [number, number];
  if (op === 'between') return sample >= low && sample <= high;
  return op === '<' ? sample < low : op === '<=' ? sample <= low : op === '>' ? sample > low : sample >= low;
}

function samplesFor(type: Type | undefined, constants: Sample[]): Sample[] {
  const none = type?.optional || constants.includes(null) ? [null] : [];
  if (!type || type.kind === 'boolean') return [true, false, ...none];
  if (type.kind === 'text' && type.choices) return [...type.choices.map(fold), ...none];
  if (type.kind === 'number' && type.choices) return [...type.choices.map(Number), ...none];
  if (!isOrdered(type)) return [...new Set([...constants, '\0', ...none])];
  const [min = -Infinity, max = Infinity] =
    type.kind === 'number' ? [type.min, type.max].map((end) => (end ? Number(end) : undefined)) : [];
  const edges = sortedUnique([...constants.filter((value) => typeof value === 'number'), min, max]);
  const isWhole = type.kind === 'date' || (type.kind === 'number' && type.whole);
  const points = edges.flatMap((edge, at) =>
    isWhole
      ? [Math.ceil(edge) - 1, Math.floor(edge), Math.floor(edge) + 1]
      : [edge, (edge + (edges[at + 1] ?? edge)) / 2],
  );
  return [...new Set(points.filter((point) => point >= min && point <= max)), ...none];
}

/**
 * Whether at least one of these lists of conditions holds for any facts. It tries a sample from each range that the
 * constants mark off. It only spares needless warnings, so when in doubt it says no.
 */
export function isExhaustive(alternatives: Expression[][], types: ReadonlyMap<Expression, Type>): boolean {
  const subjects = new Map<string, { type: Type | undefined; constants: Sample[] }>();
  const about = (subject: Expression, op: ConstantComparison['op'], constants: Sample[]): Test => {
    const key = conditionKey(subject);
    cached(subjects, key, () => ({ type: types.get(subject), constants: [] })).constants.push(...constants);
    return { subject: key, passes: (sample) => passes(sample, op, constants) };
  };
  const read = (condition: Expression): Test => {
    const { subject, op, values, isNegated, positive } = readComparison(condition);
    const constants = values.map((value) => sampleOf(value, 'exact' in positive));
    const test = isOperation(positive, 'and', 'or')
      ? { every: positive.op === 'and', parts: positive.args.map(read) }
      : constants.every((constant) => constant !== undefined)
        ? about(subject, op, constants)
        : about(positive, 'holds', [true]);
    return isNegated ? { not: test } : test;
  };

  let steps = STEPS;
  /** What is left of a test once one subject has a value. */
  const given = (test: Test, subject: string, sample: Sample): Test | boolean => {
    steps--;
    if ('subject' in test) return test.subject === subject ? test.passes(sample) : test;
    if ('not' in test) {
      const inner = given(test.not, subject, sample);
      return typeof inner === 'boolean' ? !inner : { not: inner };
    }
    const results = test.parts.map((part) => given(part, subject, sample));
    const parts = results.filter((result) => typeof result !== 'boolean');
    return results.includes(!test.every) ? !test.every : parts.length === 0 ? test.every : { every: test.every, parts };
  };
  const firstSubject = (test: Test): string =>
    'subject' in test ? test.subject : firstSubject('not' in test ? test.not : (test.parts[0] as Test));
  const holds = (test: Test | boolean, depth: number): boolean => {
    if (typeof test === 'boolean') return test;
    if (steps < 0 || depth > 50) return false;
    const subject = firstSubject(test);
    const { type, constants = [] } = subjects.get(subject) ?? {};
    return samplesFor(type, constants).every((sample) => holds(given(test, subject, sample), depth + 1));
  };
  if (alternatives.length === 0 || alternatives.some((conditions) => conditions.length === 0))
    return alternatives.length > 0;
  return holds(
    { every: false, parts: alternatives.map((conditions) => ({ every: true, parts: conditions.map(read) })) },
    0,
  );
}
