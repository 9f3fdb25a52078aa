/** The small mistakes that can be made in writing a condition or a value. */
import type { Phrases } from '../../engine/explain/phrases.ts';
import { NONE, numeral, operation, truth } from '../../kb/build-expressions.ts';
import { includesLimit, isUpperLimit, limitsIn, type Ordering } from '../../kb/comparisons.ts';
import { parseDay, parseInstant, shiftMoment } from '../../kb/dates.ts';
import { isOperation, operands, partsOf } from '../../kb/expressions.ts';
import type { Expression, ExpressionOf, SortKey, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { sameText } from '../../kb/text.ts';
import { Exact } from '../solver/terms.ts';
import type { SlipKind } from './report.ts';

/** What a comparison measures, which says how large one step is. */
export type Scale = 'whole' | 'fraction' | 'date' | 'datetime';

export interface Edit {
  kind: SlipKind;
  /** The test or the value that changes, and what takes its place. */
  part: Expression;
  replacement: Expression;
  /** "If", then this, then `instead` make the first half of a sentence. */
  lead: (statement: string) => string;
  instead: string;
  /** What is special about the facts on which it shows, to name a case by. */
  situation?: string;
  /** The same for the edits that show on the same side of the same limit. */
  side?: object;
  /** A limit's slip shows only where its subject is between these two. It may be at the first. `isInside` if the test is met there. */
  edge?: { subject: Expression; between: [Expression, Expression]; isInside: boolean; isUpper: boolean };
  /** The value that it leaves out of a list. */
  member?: Expression;
  /** This one counts only if that smaller move changes nothing, as where a value is always a multiple of a half. */
  unless?: Edit;
}

/** What a test is taken for when it is left out: true among tests that must all hold, false among those of which one must. */
type Omissions = readonly boolean[];

const MAX_MEMBERS = 30;
export const MAX_QUOTED = 70;
const OTHER_END = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' } as const;
const TESTING_CALLS = ['any', 'all', 'contains', 'starts_with', 'ends_with', 'matches'];

/** Up to `most` of these, evenly spread, with the first and the last. */
export const spread = <Item>(items: readonly Item[], most: number): Item[] =>
  items.length <= most
    ? [...items]
    : Array.from({ length: most }, (_, at) => items[Math.round((at * (items.length - 1)) / (most - 1))] as Item);

/** A copy in which these very objects are replaced. */
export function withReplaced<Whole>(whole: Whole, replacements: ReadonlyMap<unknown, unknown>): Whole {
  if (typeof whole !== 'object' || whole === null) return whole;
  if (replacements.has(whole)) return replacements.get(whole) as Whole;
  if (Array.isArray(whole)) return whole.map((part) => withReplaced(part, replacements)) as Whole;
  return Object.fromEntries(
    Object.entries(whole).map(([key, part]) => [key, withReplaced(part, replacements)]),
  ) as Whole;
}

export const isTest = (part: Expression): boolean =>
  isOperation(part, 'and', 'or', 'not', '=', '!=', '<', '<=', '>', '>=', 'between', 'in', 'subset') ||
  (part.kind === 'call' && TESTING_CALLS.includes(part.name));

/** A cent, or the last decimal place of a number that has more than two. */
const smallestStep = (figure: Expression): string =>
  new Exact(10).pow(-Math.max(2, figure.kind === 'number' ? new Exact(figure.value).decimalPlaces() : 0)).toFixed();

const isWhole = (figure: Expression): boolean =>
  figure.kind === 'number' && !figure.percent && !figure.value.includes('.');

/** A number, or so many days or hours, later or earlier. */
function moved(value: Expression, scale: Scale, op: '+' | '-', step = '1'): Expression {
  if (value.kind === 'number') return { ...value, value: new Exact(value.value).plus(op + step).toFixed() };
  if (scale === 'whole' || scale === 'fraction') return operation(op, value, numeral(step));
  const unit = scale === 'date' ? 'days' : 'hours';
  if (value.kind === scale) {
    const parse = scale === 'date' ? parseDay : parseInstant;
    const moment = parse(value.value);
    const text = String(moment && shiftMoment(moment, Number(op + step), unit));
    // A day past 9999-12-31 can be calculated, but not written.
    if (parse(text)) return { kind: scale, value: text };
  }
  return { kind: 'shift', op, moment: value, amount: numeral(step), unit };
}

/** A written number or date, one step lower and one step higher. */
export function neighboursOf(figure: Expression, step = isWhole(figure) ? '1' : smallestStep(figure)): Expression[] {
  const { kind } = figure;
  if (kind === 'number') return [moved(figure, 'fraction', '-', step), moved(figure, 'fraction', '+', step)];
  return kind === 'date' || kind === 'datetime' ? [moved(figure, kind, '-'), moved(figure, kind, '+')] : [];
}

const quoted = (words: string): string => `“${words.replaceAll('“', '‘').replaceAll('”', '’')}”`;

/** Collects the edits of one statement. Use it while `phrases` is inside the statement's block. */
export class Edits {
  readonly all: Edit[] = [];
  readonly #phrases: Phrases;
  readonly #scaleOf: (test: Expression) => Scale;

  constructor(phrases: Phrases, scaleOf: (test: Expression) => Scale) {
    this.#phrases = phrases;
    this.#scaleOf = scaleOf;
  }

  addTest(test: Expression, omissions: Omissions = [true]): void {
    if (test.kind === 'boolean') return;
    const words = quoted(this.#phrases.condition(test));
    const lead = (statement: string) => `the test ${words} in ${statement} were`;
    for (const holds of omissions) {
      const instead = omissions.length === 1 ? 'left out' : holds ? 'always met' : 'never met';
      const situation = this.#phrases.condition(test, holds);
      this.all.push({ kind: 'dropped', part: test, replacement: truth(holds), lead, instead, situation });
    }
    if (!isOperation(test, 'and', 'or')) {
      const replacement = isOperation(test, 'not') ? operands(test)[0] : operation('not', test);
      this.all.push({ kind: 'flipped', part: test, replacement, lead, instead: 'reversed' });
    }
    this.#addInside(test);
  }

  #addInside(test: Expression): void {
    if (isOperation(test, 'and', 'or')) for (const part of test.args) this.addTest(part, [test.op === 'and']);
    else if (isOperation(test, 'not')) this.#addInside(operands(test)[0]);
    else {
      const limits = limitsIn(test).map(({ args }) => args[1]);
      this.addLimits(test);
      if (isOperation(test, 'in')) this.#addMembers(test);
      // Moving a limit has changed its figure already.
      this.#addFigures(test, test, (part) => limits.includes(part) && part.kind !== 'shift' && !partsOf(part).length);
    }
  }

  #addMembers(test: ExpressionOf<'operation'>): void {
    const [subject, list] = operands(test);
    if (list.kind !== 'list' || list.items.length < 2) return;
    for (const member of spread(list.items, MAX_MEMBERS)) {
      const items = list.items.filter((item) => item !== member);
      this.all.push({
        kind: 'dropped',
        part: test,
        replacement: { ...test, args: [subject, { ...list, items }] },
        lead: (statement) => `the list for ${quoted(this.#phrases.value(subject))} in ${statement} lacked`,
        member,
        instead: this.#phrases.value(member),
        situation: this.#phrases.condition(operation('=', subject, member)),
      });
    }
  }

  addLimits(test: Expression): void {
    const limits = limitsIn(test);
    for (const own of limits) {
      const [subject, limit] = operands(own);
      const scale = this.#scaleOf(test);
      const words = this.#phrases.condition(own);
      const sides = { inside: {}, outside: {} };
      const add = (op: Ordering, to: Expression, isInside: boolean, unless?: Edit): Edit => {
        const slipped = { ...own, op, args: [subject, to] };
        const both = limits.map((each) => (each === own ? slipped : each));
        const isAbove = isInside !== isUpperLimit(own.op);
        const direction = (isAbove ? ['above', 'after'] : ['below', 'before'])[Number(scale.startsWith('date'))];
        const isOnLimit = isInside === includesLimit(own.op);
        const position = !isOnLimit || (scale === 'fraction' && to !== limit) ? `just ${direction}` : 'exactly';
        const shown = this.#phrases.value(limit, this.#phrases.typeOf(subject));
        const edit: Edit = {
          kind: 'limit',
          part: test,
          replacement: both.length > 1 ? operation('and', ...both) : slipped,
          lead: (statement) => `the limit ${quoted(words)} in ${statement} were`,
          instead: quoted(endThatDiffers(words, this.#phrases.condition(slipped))),
          situation: `${this.#phrases.value(subject)} ${position} ${shown}`,
          side: isInside ? sides.inside : sides.outside,
          edge: { subject, between: isOnLimit ? [limit, to] : [to, limit], isInside, isUpper: isUpperLimit(own.op) },
          unless,
        };
        this.all.push(edit);
        return edit;
      };
      // Among whole numbers and days, `<=` for `<` is one of the two moves.
      if (scale !== 'date' && !(scale === 'whole' && limit.kind === 'number'))
        add(OTHER_END[own.op], limit, includesLimit(own.op));
      for (const op of ['-', '+'] as const) {
        const isInside = (op === '-') === isUpperLimit(own.op);
        const step = scale === 'fraction' ? smallestStep(limit) : '1';
        const small = add(own.op, moved(limit, scale, op, step), isInside);
        if (scale === 'fraction' && isWhole(limit)) add(own.op, moved(limit, scale, op), isInside, small);
      }
    }
  }

  /** A value that is concluded, or that a function or a branch gives. */
  addResult(value: Expression, type?: Type): void {
    if (isTest(value)) this.addTest(value, []);
    else if (value.kind === 'if') this.#addChoice(value, type);
    else {
      const before = this.all.length;
      const others = otherConstants(value, type);
      if (others.length === 0) this.#addFigures(value, value);
      const lead = (statement: string) => `the result ${this.#phrases.value(value, type)} in ${statement} were`;
      for (const replacement of others)
        this.all.push({
          kind: 'figure',
          part: value,
          replacement,
          lead,
          instead: this.#phrases.value(replacement, type),
        });
      if (this.all.length > before || value.kind === 'none') return;
      const [replacement, instead] =
        type?.kind === 'boolean' ? [operation('not', value), 'reversed'] : [moved(value, 'whole', '+'), '1 too high'];
      const ofResult = (statement: string) => `${this.#inWords(value)} in ${statement} were`;
      if (type?.kind === 'boolean' || type?.kind === 'number')
        this.all.push({ kind: 'figure', part: value, replacement, lead: ofResult, instead });
    }
  }

  #addChoice({ condition, yes, no }: ExpressionOf<'if'>, type?: Type): void {
    this.addTest(condition, [true, false]);
    this.addResult(yes, type);
    this.addResult(no, type);
  }

  #inWords(value: Expression): string {
    const words = this.#phrases.value(value);
    return words.length > MAX_QUOTED ? 'the calculation' : quoted(words);
  }

  /** The edit's part is the key, whose replacement is the key with the opposite direction. */
  addOrder(sortKey: SortKey, withKey: (reversed: SortKey) => Pick<Edit, 'part' | 'replacement'>): void {
    const { descending, ...ascending } = sortKey;
    const words = this.#phrases.value(sortKey.key);
    this.all.push({
      kind: 'flipped',
      ...withKey(descending ? ascending : { ...ascending, descending: true }),
      lead: (statement) => `the order by ${quoted(words)} in ${statement} were`,
      instead: 'reversed',
      situation: `items that differ in ${words}`,
    });
  }

  /** Each figure that is written in `whole`, and whatever can slip in an `if` or a `for` inside it. */
  #addFigures(whole: Expression, part: Expression, isDone = (_: Expression) => false): void {
    const inWhole = (replacement: unknown, old: unknown = part) => ({
      part: whole,
      replacement: withReplaced(whole, new Map([[old, replacement]])),
    });
    if (isDone(part)) return;
    if (part.kind === 'if') this.#addChoice(part);
    else if (part.kind === 'each') {
      this.#addFigures(whole, part.list);
      if (part.where) this.addTest(part.where);
      for (const key of part.order ?? []) this.addOrder(key, (reversed) => inWhole(reversed, key));
      this.addResult(part.value);
    } else if (part !== whole && isTest(part)) this.addTest(part, []);
    else {
      const inner = partsOf(part);
      for (const each of part.kind === 'list' ? spread(inner, MAX_MEMBERS) : inner)
        this.#addFigures(whole, each, isDone);
      const others = neighboursOf(part);
      if (others.length === 0) return;
      const [figure, around] = [printExpression(part), this.#inWords(whole)];
      const lead = (statement: string) => `the ${figure} of ${around} in ${statement} were`;
      for (const other of others)
        this.all.push({
          kind: 'figure',
          ...inWhole(other),
          lead,
          instead: printExpression(other),
          situation: `where the ${figure} matters`,
        });
    }
  }
}

/** For "Age is at least 18" and "Age is at least 19", "at least 19". */
function endThatDiffers(written: string, slipped: string): string {
  let same = 0;
  while (same < written.length && written[same] === slipped[same]) same++;
  const at = slipped.lastIndexOf(' is ', same);
  return at < 0 ? slipped : slipped.slice(at + ' is '.length);
}

/** What a result that is written out could have been instead. */
function otherConstants(value: Expression, type: Type | undefined): Expression[] {
  if (value.kind === 'boolean') return [truth(!value.value)];
  if (value.kind !== 'text') return neighboursOf(value);
  const choices = (type?.kind === 'text' && type.choices) || ['something else', 'something'];
  const other = choices.find((choice) => !sameText(choice, value.value));
  return [other === undefined ? NONE : { kind: 'text', value: other }];
}
