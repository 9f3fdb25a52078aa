import { isMoment } from '../../kb/dates.ts';
import { isOperation, operands } from '../../kb/expressions.ts';
import type { Expression, Type } from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { printExpression } from '../../kb/print.ts';
import { fold } from '../../kb/text.ts';
import { isOrdered } from '../../kb/types.ts';
import { constantOf, type RuntimeValue } from '../../kb/values.ts';

type Sample = number | string | boolean | null;
type Test =
  { subject: string; passes: (sample: Sample) => boolean } | { every: boolean; parts: Test[] } | { not: Test };

// Enough for any table that a person would write; past it the answer is "not shown to cover everything".
const STEPS = 200_000;

function sampleOf(held: RuntimeValue | undefined): Sample | undefined {
  if (isNum(held)) return Number(held);
  if (isMoment(held)) return Date.parse(held.toString()) / 86_400_000;
  if (typeof held === 'string') return fold(held);
  return typeof held === 'boolean' || held === null ? held : undefined;
}

function samplesFor(type: Type | undefined, constants: Sample[]): Sample[] {
  const none = type?.optional || constants.includes(null) ? [null] : [];
  if (!type || type.kind === 'boolean') return [true, false, ...none];
  if (type.kind === 'text' && type.choices) return [...type.choices.map(fold), ...none];
  if (type.kind === 'number' && type.choices) return [...type.choices.map(Number), ...none];
  if (!isOrdered(type)) return [...new Set([...constants, '\0', ...none])];
  const [min = -Infinity, max = Infinity] =
    type.kind === 'number' ? [type.min, type.max].map((end) => (end ? Number(end) : undefined)) : [];
  const edges = [...new Set([...constants.filter((value) => typeof value === 'number'), min, max])].sort(
    (a, b) => a - b,
  );
  const isWhole = type.kind === 'date' || (type.kind === 'number' && type.whole);
  const points = edges.flatMap((edge, at) =>
    isWhole
      ? [Math.ceil(edge) - 1, Math.floor(edge), Math.floor(edge) + 1]
      : [edge, (edge + (edges[at + 1] ?? edge)) / 2],
  );
  return [...new Set(points.filter((point) => point >= min && point <= max)), ...none];
}

/**
 * Whether at least one of these lists of conditions holds for any facts, judged from comparisons with
 * written-out values. It only spares needless warnings, so when in doubt it says no.
 */
export function coverEverything(alternatives: Expression[][], types: ReadonlyMap<Expression, Type>): boolean {
  const subjects = new Map<string, { type: Type | undefined; constants: Sample[] }>();
  const about = (subject: Expression, constants: Sample[], passes: (sample: Sample) => boolean): Test => {
    const key = printExpression(subject);
    const known = subjects.get(key) ?? { type: types.get(subject), constants: [] };
    known.constants.push(...constants);
    subjects.set(key, known);
    return { subject: key, passes };
  };
  const read = (test: Expression): Test => {
    if (isOperation(test, 'and', 'or')) return { every: test.op === 'and', parts: test.args.map(read) };
    if (isOperation(test, 'not')) return { not: read(operands(test)[0]) };
    if (isOperation(test, '=', '!=', '<', '<=', '>', '>=', 'between', 'in')) {
      const [subject, ...rest] = operands(test);
      const constants = rest.flatMap((side) => [constantOf(side)].flat()).map(sampleOf);
      if (constants.every((value) => value !== undefined) && (test.op === 'in' || constants.length === rest.length)) {
        const [low, high] = constants as [number, number];
        const ordered = (passes: (value: number) => boolean) => (sample: Sample) =>
          typeof sample !== 'number' || passes(sample);
        const tests = {
          '=': (sample: Sample) => sample === low,
          '!=': (sample: Sample) => sample !== low,
          in: (sample: Sample) => constants.includes(sample),
          '<': ordered((value) => value < low),
          '<=': ordered((value) => value <= low),
          '>': ordered((value) => value > low),
          '>=': ordered((value) => value >= low),
          between: ordered((value) => value >= low && value <= high),
        };
        return about(subject, constants, tests[test.op]);
      }
    }
    return about(test, [], (sample) => sample === true);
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
