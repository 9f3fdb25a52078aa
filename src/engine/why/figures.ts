/** Puts calculations into words, with the figures of the case in place of the names. */
import { type ShownType, typeToShow } from '../../kb/amounts.ts';
import { formOf } from '../../kb/built-ins.ts';
import { isArithmetic, sum } from '../../kb/calculations.ts';
import { isOperation } from '../../kb/expressions.ts';
import { withCommas } from '../../kb/limits.ts';
import { keepsMark, markOf } from '../../kb/marks.ts';
import type { Arithmetic, Type } from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { precedenceOf, SUM } from '../../kb/print.ts';
import { type Cause, isGap } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { startsWith } from '../../util/collections.ts';
import { inARow, listed } from '../../util/wording.ts';
import type { Program } from '../evaluation/program.ts';
import { failureWords } from '../explain/failures.ts';
import { operationInWords, Phrases, valueInWords } from '../explain/phrases.ts';
import { ShownTypes } from '../explain/shown-types.ts';
import { inSentence, Labels } from './labels.ts';
import { membersShown } from './shown-items.ts';
import {
  type Call,
  calledIn,
  isCall,
  isExtreme,
  isFixed,
  type Member,
  type Path,
  type Step,
  type Working,
} from './working.ts';

/** Where a step is written out: just below the line that uses it, elsewhere, or not at all. */
export type Placing = (step: Step) => 'below' | 'elsewhere' | undefined;

/** What a sentence can take for granted, and what it gathers. */
export interface Context {
  /** The item or record that is being spoken of, which need not be named again. */
  within: Path;
  /** The same for the arguments of a call. */
  call?: Call | undefined;
  placing: Placing;
  /** The conditions of the `if`s that were passed. */
  tests: Working[];
}

export interface Term {
  sign: '+' | '−';
  value: string;
  label: string;
  step?: Step | undefined;
}

const LONGEST_LIST = 200;

/** The branch that was taken, with the conditions on the way to it added to the context. */
export function taken(working: Working, context: Context): Working {
  const [test, branch] = working.parts;
  if (working.expression.kind !== 'if' || !test) return working;
  context.tests.push(test);
  return branch ? taken(branch, context) : working;
}

/** The context for what is said about one item of a loop. */
export const inside = ({ place }: Member, context: Context): Context => ({
  ...context,
  within: place ?? context.within,
});

const hasValues = ({ members }: Working): boolean => !!members?.some(({ working }) => working);

export class Figures {
  readonly types: ShownTypes;
  readonly labels: Labels;
  /** What went wrong, with labels for the names. */
  readonly failure: (cause: Cause) => string;
  readonly #phrases: Phrases;

  constructor(program: Program) {
    this.types = new ShownTypes(program.kb);
    this.labels = new Labels(program);
    this.#phrases = new Phrases(program.kb);
    this.failure = failureWords(program.kb, this.#phrases);
  }

  typeOf({ expression, types }: Working): ShownType | undefined {
    return this.types.of(expression, types);
  }

  /** A plain number is shown as `like` is, such as the amount beside it. */
  value(working: Working, like?: Type): string {
    const own = this.typeOf(working);
    const isPlain = !own || (own.kind === 'number' && !own.unit && markOf(like).unit === 'money');
    const type = isPlain ? like && { ...like, measure: undefined } : own;
    const { value } = working;
    const words = valueInWords(value, type);
    return words.length > LONGEST_LIST && Array.isArray(value) ? `a list of ${withCommas(value.length)} items` : words;
  }

  /** The expression as the rules have it, without figures. */
  readBack({ expression, types }: Working, asTestThatIs?: boolean): string {
    const phrases = this.#phrases;
    return phrases.withLocals(types, () =>
      asTestThatIs === undefined ? phrases.value(expression) : phrases.condition(expression, !asTestThatIs),
    );
  }

  labelOfStep(step: Step, { within, call }: Pick<Context, 'within' | 'call'>): string {
    if (!isCall(step)) return this.labels.ofValue(step, within);
    const given = step.formula.parameters.flatMap((parameter, at) => {
      const arg = step.args[at] as Working;
      const { path, value, parts, step: source } = arg;
      if (path && value instanceof Map) return startsWith(within, path) ? [] : this.labels.at(path, within);
      if (call?.args[call.formula.parameters.findIndex(({ name }) => name === parameter.name)]?.value === value)
        return [];
      const figure = `${parameter.name.replaceAll('_', ' ')} ${this.value(arg, typeToShow(parameter))}`;
      const context = { within, placing: () => undefined, tests: [] };
      return parts.length === 0 || path || source ? figure : `${figure} (${this.calculation(arg, context)})`;
    });
    return this.labels.ofFunction(step.formula) + (given[0] ? ` for ${listed(given)}` : '');
  }

  labelOfMember({ place, element }: Member, { within }: Context): string {
    return place && element instanceof Map ? this.labels.at(place, within) : valueInWords(element);
  }

  /** What a fact, a step or a local is called. Undefined for anything else. */
  nameOf(working: Working, context: Context): string | undefined {
    const { expression, step, path, isAssumed } = working;
    if (path) return this.labels.at(path, context.within) + (isAssumed ? ' (assumed)' : '');
    if (!step) return expression.kind === 'local' || expression.kind === 'field' ? this.readBack(working) : undefined;
    const label = this.labelOfStep(step, context);
    return context.placing(step) ? this.labels.briefly(label) : label;
  }

  /** Undefined for a part that has no figures of its own to show, such as a count. */
  #worked(working: Working, context: Context, like: Type | undefined): string | undefined {
    const { expression, parts, members, order } = working;
    const [own, called] = [this.typeOf(working) ?? like, calledIn(working)];
    if (parts.length === 0 || order || called === 'count') return undefined;
    if (expression.kind === 'list') return inARow(parts.map((part) => this.#part(part, context, own)));
    if (expression.kind === 'shift') {
      const [moment, amount] = parts.map((part) => this.#part(part, context, undefined));
      return `${amount} ${expression.unit} ${expression.op === '+' ? 'after' : 'before'} ${moment}`;
    }
    if (expression.kind === 'operation' && isArithmetic(expression.op)) {
      const [level, op] = [precedenceOf(expression), expression.op as Arithmetic | 'negate'];
      const least = (at: number) => (at === 0 && op !== '^' && op !== 'negate' ? level : level + 1);
      return operationInWords(
        op,
        parts.map((part, at) => this.#part(part, context, level === SUM ? own : undefined, least(at))),
      );
    }
    if (expression.kind !== 'call' || typeof working.value === 'boolean') return undefined;
    if (!members) {
      const likeAt = (at: number) => (isExtreme(called) || (at === 0 && keepsMark(called)) ? own : undefined);
      return formOf(expression).phrase(...(parts.map((part, at) => this.#part(part, context, likeAt(at))) as [string]));
    }
    if (!hasValues(working) || !(called === 'sum' || isExtreme(called))) return undefined;
    const terms = this.#termsOfLoop(working, '+', context, own);
    const words = terms.map((term) => termInWords(term, context.placing));
    return called === 'sum' || terms.length === 1 ? words.join(' + ') : formOf(expression).phrase(listed(words));
  }

  /** What a part without figures of its own is. */
  #description(working: Working, context: Context): string {
    const { members, parts, order } = working;
    const words = this.readBack(working);
    if (order && parts.length > 0) {
      const keys = parts.map(
        (key, at) => this.subject(key, context) + (order.block.order?.[at]?.descending ? ', highest first' : ''),
      );
      return `${words}, by ${keys.join(' and then ')}`;
    }
    if (members && calledIn(working) === 'sum' && !hasValues(working)) return 'no items to add';
    const kept = members?.filter(({ isKept, filter }) => isKept && filter) ?? [];
    const shown = membersShown(working).filter(({ isKept }) => isKept);
    if (kept.length === 0 || shown.length < kept.length) return words;
    return `${words}, namely ${listed(kept.map((member) => this.labelOfMember(member, context)))}`;
  }

  /** The words, and whether they are one figure with at most a note on what it is. */
  #words(working: Working, context: Context, like: Type | undefined): [words: string, isFigure: boolean] {
    const { step, expression, path, value } = working;
    const [figure, name] = [this.value(working, like), this.nameOf(working, context)];
    const isClear = step
      ? context.placing(step) === 'below'
      : expression.kind === 'local' && !(path && working.isAssumed);
    if (isFixed(working) || (name !== undefined && isClear)) return [figure, true];
    const worked = name === undefined ? this.#worked(working, context, like) : undefined;
    if (worked !== undefined) return [worked, membersShown(working).filter((each) => each.working).length === 1];
    if (name !== undefined || typeof value !== 'boolean')
      return [
        `${figure} (${name?.replace(/ \(assumed\)$/, ', assumed') ?? this.#description(working, context)})`,
        true,
      ];
    context.tests.push(working);
    return [figure, true];
  }

  /** In brackets unless it is one figure, or binds at least as tightly as `least`. */
  #part(whole: Working, context: Context, like: Type | undefined, least = Infinity): string {
    const working = taken(whole, context);
    const [words, isFigure] = this.#words(working, context, like);
    const binds = working.expression.kind === 'operation' && precedenceOf(working.expression) >= least;
    return (isFigure ? words[0] === '-' && least < Infinity : !binds) ? `(${words})` : words;
  }

  /** Such as "69 (Weight) × 2". */
  calculation(working: Working, context: Context, like?: Type): string {
    return this.#words(taken(working, context), context, like)[0];
  }

  /** Such as "Weight (69)", for the start of a sentence. */
  subject(whole: Working, context: Context, showsValue = true): string {
    const working = taken(whole, context);
    if (isFixed(working)) return this.value(working);
    const name = this.nameOf(working, context);
    const worked = name === undefined ? this.#worked(working, context, undefined) : undefined;
    const words = (name && inSentence(name)) ?? worked ?? this.#description(working, context);
    return showsValue ? `${words} (${worked ? '= ' : ''}${this.value(working)})` : words;
  }

  /** The lines of a sum. Anything else is one line. */
  terms(whole: Working, context: Context, like: Type | undefined, sign: Term['sign'] = '+'): Term[] {
    const working = taken(whole, context);
    const { expression, parts, value } = working;
    const [left, right] = parts as [Working, Working];
    if (isOperation(expression, '+', '-') && (isNum(value) || isGap(value))) {
      const second = (expression.op === '+') === (sign === '+') ? '+' : '−';
      return [...this.terms(left, context, like, sign), ...this.terms(right, context, like, second)];
    }
    const isSum = !working.step && calledIn(working) === 'sum' && hasValues(working);
    return isSum ? this.#termsOfLoop(working, sign, context, like) : [this.#term(working, sign, context, like)];
  }

  #term(working: Working, sign: Term['sign'], context: Context, like: Type | undefined): Term {
    const label = isFixed(working) ? '' : this.subject(working, context, false);
    return { sign, value: this.value(working, like), label, step: working.step };
  }

  #termsOfLoop(loop: Working, sign: Term['sign'], context: Context, like: Type | undefined): Term[] {
    const [shown, isSum] = [new Set(membersShown(loop)), calledIn(loop) === 'sum'];
    const terms = [...shown].flatMap((member): Term | [] => {
      if (!member.working) return [];
      const [working, item] = [taken(member.working, context), this.labelOfMember(member, context)];
      // The rivals for the highest are all the same thing, so each goes by its item.
      if (!isSum && working.step) return { sign, value: this.value(working, like), label: item };
      if (working.step || working.path) return this.#term(working, sign, context, like);
      const term = this.#term(working, sign, inside(member, context), like);
      return { ...term, label: term.label ? `${item}: ${term.label}` : item };
    });
    const others =
      loop.members?.flatMap((member) => (member.working && !shown.has(member) ? [member.working.value] : [])) ?? [];
    const value = isSum && !isGap(loop.value) ? valueInWords(sum(others), like) : '…';
    return others.length === 0
      ? terms
      : [...terms, { sign, value, label: `the other ${withCommas(others.length)} items` }];
  }
}

const figuresByProgram = new WeakMap<Program, Figures>();

export const figuresOf = (program: Program): Figures => cached(figuresByProgram, program, () => new Figures(program));

/** "40 (First bag)", or the figure alone if its step follows. */
export const termInWords = ({ value, label, step }: Term, placing?: Placing): string =>
  label && !(step && placing?.(step) === 'below') ? `${value} (${label})` : value;
