/** Reads the conditions of a rule as intervals on a number line, for finding rules that earlier ones shadow. */

import { type ConstantComparison, conditionKey, readComparison } from '../../kb/comparisons.ts';
import { parseDay } from '../../kb/dates.ts';
import { comparableText, isExact } from '../../kb/exact-text.ts';
import { isOperation, pathOf } from '../../kb/expressions.ts';
import type { Expression, Type } from '../../kb/model.ts';
import { cached } from '../../util/cache.ts';
import { addIntervals, type Intervals, intersection, without } from '../../util/intervals.ts';

/** The values that pass, for each subject that a rule tests, sorted by the subject's number. */
export type Constraints = { subject: number; values: Intervals }[];

// Numbers and days are their own points on the line. Texts and booleans are numbered, and none lies past them all.
const FAR = 1e20;
const NONE: Intervals = [FAR, 2 * FAR];
const ALL: Intervals = [-FAR, 2 * FAR];
// Two numbers this short are never neighbouring doubles, so there is room on the line for what lies between them.
const MAX_DIGITS = 15;

/** Something that is tested, and the mapping of its values to the number line. */
class Subject {
  readonly number: number;
  readonly possible: Intervals;
  readonly #kind: Type['kind'] | undefined;
  readonly #isWhole: boolean;
  readonly #isExact: boolean;
  readonly #texts = new Map<string, number>();

  /** Only inputs and their fields surely keep to their type's limits. A field is none whenever its record is. */
  constructor(number: number, type: Type | undefined, origin: 'input' | 'field' | 'computed') {
    const limits = origin === 'computed' ? undefined : type;
    this.number = number;
    this.#kind = type?.kind;
    this.#isExact = isExact(type);
    this.#isWhole = limits?.kind === 'number' ? !!limits.whole : type?.kind !== 'number';
    let values = type?.kind === 'boolean' ? [0, 2] : [-FAR, FAR];
    if (limits?.kind === 'text' && limits.choices) {
      for (const value of limits.choices) this.pointOf({ kind: 'text', value });
      values = [0, this.#texts.size];
    } else if (limits?.kind === 'number') {
      const point = (value: string | undefined) => (value ? this.pointOf({ kind: 'number', value }) : undefined);
      const choices = limits.choices?.map(point);
      if (choices?.every((choice) => choice !== undefined)) values = this.at(choices);
      else values = this.between(point(limits.min) ?? -FAR, point(limits.max));
    }
    this.possible = origin === 'input' && !type?.optional ? values : addIntervals(values, NONE);
  }

  pointOf(constant: Expression): number | undefined {
    if (constant.kind === 'none') return FAR;
    if (constant.kind !== this.#kind) return undefined;
    if (constant.kind === 'boolean') return Number(constant.value);
    if (constant.kind === 'date') return parseDay(constant.value)?.count;
    if (constant.kind === 'number') return constant.value.length <= MAX_DIGITS ? Number(constant.value) : undefined;
    if (constant.kind !== 'text') return undefined;
    return cached(this.#texts, comparableText(constant.value, this.#isExact), () => this.#texts.size);
  }

  from(point: number): number {
    return this.#isWhole ? Math.ceil(point) : point;
  }

  past(point: number): number {
    return this.#isWhole ? Math.floor(point) + 1 : point + Math.max(Math.abs(point) * 2 ** -52, Number.MIN_VALUE);
  }

  between(low: number, high: number | undefined): Intervals {
    const [from, to] = [this.from(low), high === undefined ? FAR : this.past(high)];
    return from < to ? [from, to] : [];
  }

  at(points: number[]): Intervals {
    const values: Intervals = [];
    for (const point of points) addIntervals(values, point === FAR ? NONE : this.between(point, point));
    return values;
  }
}

interface Test {
  subject: Subject;
  passes: Intervals;
}

/** Reads conditions as constraints. A condition that is no comparison with constants is a subject that must be true. */
export class ConstraintReader {
  readonly #types: ReadonlyMap<Expression, Type>;
  readonly #inputs: ReadonlySet<string>;
  readonly #byText = new Map<string, Subject>();
  // The rows of a table share their column's heading, which spares printing it for each.
  readonly #byExpression = new Map<Expression, Subject>();

  constructor(types: ReadonlyMap<Expression, Type>, inputs: ReadonlySet<string>) {
    this.#types = types;
    this.#inputs = inputs;
  }

  constraintsOf(conditions: readonly Expression[]): Constraints {
    const constraints: Constraints = [];
    for (const condition of conditions) {
      const { subject, passes } = this.#read(condition);
      const earlier = constraints.find((constraint) => constraint.subject === subject.number);
      if (earlier) earlier.values = intersection(earlier.values, passes);
      else constraints.push({ subject: subject.number, values: intersection(subject.possible, passes) });
    }
    return constraints.sort((a, b) => a.subject - b.subject);
  }

  #subject(expression: Expression): Subject {
    return cached(this.#byExpression, expression, () => {
      const [root = '', field] = pathOf(expression) ?? [];
      const origin = this.#inputs.has(root) ? (field === undefined ? 'input' : 'field') : 'computed';
      const create = () => new Subject(this.#byText.size, this.#types.get(expression), origin);
      return cached(this.#byText, conditionKey(expression), create);
    });
  }

  #read(condition: Expression): Test {
    if (isOperation(condition, 'or')) {
      const parts = condition.args.map((part) => this.#read(part));
      const [{ subject }] = parts as [Test];
      if (parts.every((part) => part.subject === subject))
        return { subject, passes: parts.reduce<Intervals>((all, { passes }) => addIntervals(all, passes), []) };
    }
    const comparison = readComparison(condition);
    const compared = this.#subject(comparison.subject);
    const passing = passingValues(compared, comparison);
    // If its constants have no place on the line, the whole comparison is the subject, and must be true.
    const [subject, passes] = passing ? [compared, passing] : [this.#subject(comparison.positive), [1, 2]];
    if (!comparison.isNegated) return { subject, passes };
    // An ordering fails for none, so none does not pass its negation either.
    const isOrdering = passing && comparison.op !== 'in' && comparison.op !== 'holds';
    return { subject, passes: without(isOrdering ? [-FAR, FAR] : ALL, passes) };
  }
}

function passingValues(subject: Subject, { op, constants }: ConstantComparison): Intervals | undefined {
  const points = constants.map((constant) => subject.pointOf(constant));
  if (!points.every((point) => point !== undefined)) return undefined;
  if (op === 'in' || op === 'holds') return subject.at(points);
  if (points.includes(FAR)) return undefined;
  const [point = 0, high] = points;
  if (op === '<') return [-FAR, subject.from(point)];
  if (op === '<=') return [-FAR, subject.past(point)];
  return op === '>' ? [subject.past(point), FAR] : subject.between(point, high);
}
