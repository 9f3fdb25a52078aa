import { amountInWords } from '../../kb/amounts.ts';
import { Blocks, type LinkedBlock } from '../../kb/blocks.ts';
import { formOf, itemAskedAbout } from '../../kb/built-ins.ts';
import { isArithmetic } from '../../kb/calculations.ts';
import { isOperation, operands, pathOf } from '../../kb/expressions.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import type {
  CompiledKb,
  Expression,
  ExpressionOf,
  Field,
  Formula,
  LiteralKind,
  Operator,
  Period,
  Rule,
  SortKey,
  Type,
} from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { precedenceOf, printPercent, printValue } from '../../kb/print.ts';
import { labelOf, ownNameOf } from '../../kb/text.ts';
import { fieldNamed, isMomentType, itemOrSelf } from '../../kb/types.ts';
import { constantOf, isGap, type RuntimeValue } from '../../kb/values.ts';
import { findFact } from '../facts/fact-paths.ts';

const spaced = (name: string): string => name.replaceAll('_', ' ');

/** With its type, a number is shown as the amount or the percentage that it is. */
export function valueInWords(value: RuntimeValue, type?: Type): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return `“${value}”`;
  if (isNum(value) && type?.kind === 'number') return amountInWords(value, type);
  if (Array.isArray(value) && value.length === 1 && isGap(value[0])) return `one item, ${printValue(value[0])}`;
  if (Array.isArray(value))
    return value.length === 0
      ? 'an empty list'
      : value.map((item) => itemInWords(item, type && itemOrSelf(type))).join(', ');
  if (!(value instanceof Map)) return printValue(value);
  return [...value]
    .map(([name, field]) => `${spaced(name)}: ${itemInWords(field, fieldNamed(type, name)?.type)}`)
    .join(', ');
}

const itemInWords = (value: RuntimeValue, type: Type | undefined): string =>
  Array.isArray(value) || value instanceof Map ? `(${valueInWords(value, type)})` : valueInWords(value, type);

export const periodInWords = ({ from, to }: Period): string =>
  from ? `from ${from}${to ? ` to ${to}` : ''}` : `up to ${to}`;

export const ruleLabel = (rule: Rule): string => rule.title ?? labelOf({ name: rule.id });

/** The label in quotes, as it stands in a sentence. */
export const ruleName = (rule: Rule): string => `“${ruleLabel(rule)}”`;

/** `$1` stands for the first operand, and `¬` for where a "not" goes. */
const PHRASES: Record<Exclude<Operator, 'and' | 'or' | 'not' | '!='>, string> = {
  '=': '$1 is ¬$2',
  '<': '$1 is ¬less than $2',
  '<=': '$1 is ¬at most $2',
  '>': '$1 is ¬more than $2',
  '>=': '$1 is ¬at least $2',
  between: '$1 is ¬between $2 and $3',
  in: '$1 is ¬one of $2',
  subset: 'it is ¬so that all of $1 are among $2',
  '+': '$1 + $2',
  '-': '$1 − $2',
  '*': '$1 × $2',
  '/': '$1 ÷ $2',
  '^': '$1 to the power $2',
  negate: '−$1',
};

const DATE_PHRASES: Partial<typeof PHRASES> = {
  '<': '$1 is ¬before $2',
  '<=': '$1 is ¬on or before $2',
  '>': '$1 is ¬after $2',
  '>=': '$1 is ¬on or after $2',
};

/** For a comparison with a moved date, since "after 30 days after" is hard to read. */
const SHIFT_PHRASES: Partial<typeof PHRASES> = { '<': '$1 is ¬earlier than $2', '>': '$1 is ¬later than $2' };

const MOMENT_EXPRESSIONS: Expression['kind'][] = ['date', 'datetime', 'shift'];

const fill = (phrase: string, parts: readonly string[], negated = false): string =>
  phrase.replace(/\$(\d)|¬/g, (_, position) => (position ? (parts[position - 1] ?? '') : negated ? 'not ' : ''));

/** Reads expressions back in plain English, with labels for names. */
export class Phrases {
  readonly blocks: Blocks;
  readonly #named: Map<string, Field>;
  readonly #ownFunctions: Map<string, Formula>;
  readonly #neverNone: Set<string>;
  readonly #concludedFields: Set<string>;

  /** The type of each item that is in reach, by its name. */
  #items: ReadonlyMap<string, Type> = new Map();

  constructor(kb: CompiledKb) {
    this.blocks = new Blocks(kb.blocks);
    this.#named = new Map(withItemFields(kb).map((field) => [field.name, field]));
    this.#ownFunctions = new Map(kb.functions.map((formula) => [formula.name, formula]));
    this.#concludedFields = new Set(kb.variables.flatMap((variable) => (variable.list ? ownNameOf(variable) : [])));
    const defaulted = kb.rules.filter(({ kind }) => kind === 'default').flatMap(({ conclusions }) => conclusions);
    const required = kb.inputs.filter(({ type }) => !type.optional);
    this.#neverNone = new Set([...required.map(({ name }) => name), ...defaulted.map(({ variable }) => variable)]);
    for (const { variable, value } of kb.rules.flatMap(({ conclusions }) => conclusions)) {
      if (value.kind !== 'boolean') this.#neverNone.delete(variable);
    }
  }

  /** Gives the words that `write` makes while it can read the items of this block. */
  inside<Words>(block: LinkedBlock | undefined, write: () => Words): Words {
    const outside = this.#items;
    this.#items = new Map();
    for (const each of block?.chain ?? []) this.#addItem(each);
    const words = write();
    this.#items = outside;
    return words;
  }

  #addItem({ item, list }: { item: string; list: Expression }): void {
    const type = this.typeOf(list);
    this.#items = new Map(this.#items).set(item, type ? itemOrSelf(type) : { kind: 'open' });
  }

  #inLoop(each: ExpressionOf<'each'>, write: (loop: string) => string): string {
    const [outside, list] = [this.#items, this.value(each.list)];
    this.#addItem(each);
    const words = write(`${spaced(each.item)} in ${list}${this.filterAndOrder(each)}`);
    this.#items = outside;
    return words;
  }

  /** The `where` and `order by` of a `for` or a `for each`, with a space or a comma before them. */
  filterAndOrder({ where, order }: { where?: Expression; order?: SortKey[] }): string {
    const keys = order?.map(({ key, descending }) => `${this.value(key)}${descending ? ' (highest first)' : ''}`);
    return `${where ? ` where ${this.condition(where)}` : ''}${keys ? `, in the order of ${keys.join(' and then ')}` : ''}`;
  }

  /** As far as declarations say. Undefined for most calculations. */
  typeOf(expression: Expression): Type | undefined {
    if (expression.kind === 'variable') return this.#named.get(expression.name)?.type;
    if (expression.kind === 'local') return this.#items.get(expression.name);
    if (expression.kind === 'field') return fieldNamed(this.typeOf(expression.of), expression.name)?.type;
    const item = itemAskedAbout(expression, this.#ownFunctions);
    const type = expression.kind === 'call' && expression.name === 'before' ? this.#items.get(item ?? '') : undefined;
    return type && { kind: 'list', item: type };
  }

  #find(expression: Expression) {
    const path = pathOf(expression);
    const root = this.#named.get(path?.[0] ?? '');
    return path && root && findFact([root], path.join('.'));
  }

  /** "Not yes" may be put as "no" only for a value that can never be none. */
  #isNeverNone(expression: Expression): boolean {
    if (expression.kind === 'variable') return this.#neverNone.has(expression.name);
    if (expression.kind === 'local') return this.#items.has(expression.name) && !this.typeOf(expression)?.optional;
    if (expression.kind !== 'field' || this.#concludedFields.has(expression.name)) return false;
    return !this.typeOf(expression)?.optional && this.#isNeverNone(expression.of);
  }

  #isMoment(expression: Expression): boolean {
    const type = this.typeOf(expression);
    return type ? isMomentType(type) : MOMENT_EXPRESSIONS.includes(expression.kind);
  }

  /** An expression as something that holds or does not. */
  condition(test: Expression, negated = false): string {
    if (isOperation(test, 'not')) return this.condition(operands(test)[0], !negated);
    if (isOperation(test, '=', '!=')) {
      const [left, right] = operands(test);
      return fill(PHRASES['='], [this.#part(left, test), this.#part(right, test)], negated !== (test.op === '!='));
    }
    if (isOperation(test, '<', '<=', '>', '>=', 'between', 'in', 'subset')) {
      const phrase =
        (test.args[1]?.kind === 'shift' && SHIFT_PHRASES[test.op]) ||
        (test.args.some((arg) => this.#isMoment(arg)) && DATE_PHRASES[test.op]) ||
        PHRASES[test.op];
      const parts = test.args.map((arg) => this.#part(arg, test));
      return fill(phrase, parts, negated).replace('it is so that ', '');
    }
    const isClause = isOperation(test, 'and', 'or') || (test.kind === 'call' && !this.#ownFunctions.has(test.name));
    if (!isClause)
      return `${this.#part(test, test)} is ${negated ? (this.#isNeverNone(test) ? 'no' : 'not yes') : 'yes'}`;
    return negated ? `it is not so that (${this.value(test)})` : this.value(test);
  }

  /** In brackets wherever the words could otherwise be grouped in two ways. */
  #part(part: Expression, whole: Expression): string {
    const calculated = whole.kind !== 'operation' || isArithmetic(whole.op);
    const wordy =
      part.kind === 'each' ||
      part.kind === 'if' ||
      (part.kind === 'call' && calculated && !this.#ownFunctions.has(part.name));
    const loose = (part.kind === 'operation' || part.kind === 'shift') && precedenceOf(part) <= precedenceOf(whole);
    return wordy || loose ? `(${this.value(part)})` : this.value(part);
  }

  /** One test among others. In brackets if the words after it could be taken as part of it. */
  #clause(test: Expression): string {
    const runsOn = isOperation(test, 'and', 'or') || (test.kind === 'call' && test.args[0]?.kind === 'each');
    return runsOn ? `(${this.condition(test)})` : this.condition(test);
  }

  #call(call: ExpressionOf<'call'>): string {
    const { name, args } = call;
    if (this.#ownFunctions.has(name)) return `${spaced(name)}(${args.map((arg) => this.value(arg)).join(', ')})`;
    const form = formOf(call);
    const [loop] = args;
    if (form.kind === 'list' && form.loopPhrase && loop?.kind === 'each')
      return this.#inLoop(loop, (over) => form.loopPhrase?.(over, this.condition(loop.value)) ?? '');
    const parts = args.map((arg) => (arg.kind === 'each' ? this.value(arg) : this.#part(arg, call)));
    return form.phrase(...(parts as [string]));
  }

  definition({ name, parameters, body }: Formula): string {
    const call = `${name}(${parameters.map((parameter) => parameter.name).join(', ')})`;
    return `Here ${spaced(call)} means: ${this.inside(undefined, () => this.value(body))}.`;
  }

  /** An expression as something that has a value. */
  value(expression: Expression): string {
    const constant = constantOf(expression);
    if (expression.kind === 'number' && expression.percent) return printPercent(expression.value);
    if (constant !== undefined) return valueInWords(constant);
    const part = (inner: Expression) => this.#part(inner, expression);
    switch (expression.kind) {
      case 'variable':
        return this.#find(expression)?.label ?? labelOf(expression);
      case 'local':
        return spaced(expression.name);
      case 'field': {
        const label = fieldNamed(this.typeOf(expression.of), expression.name)?.label;
        return this.#find(expression)?.label ?? `${part(expression.of)}’s ${label ?? spaced(expression.name)}`;
      }
      case 'list':
        return expression.items.map(part).join(', ');
      case 'record':
        return `(${expression.fields.map(({ name, value }) => `${name}: ${part(value)}`).join(', ')})`;
      case 'if':
        return `${part(expression.yes)} if ${this.condition(expression.condition)}, otherwise ${this.value(expression.no)}`;
      case 'each':
        return this.#inLoop(expression, (over) => `${part(expression.value)} for each ${over}`);
      case 'too early':
        return 'not set yet';
      case 'shift': {
        const { amount, unit, op, moment } = expression;
        const units = constantOf(amount) === 1 ? unit.slice(0, -1) : unit;
        return `${part(amount)} ${units} ${op === '+' ? 'after' : 'before'} ${part(moment)}`;
      }
      case 'call':
        return this.#call(expression);
      case 'operation': {
        const { op, args } = expression;
        if (op === 'and' || op === 'or') {
          return args.map((arg) => this.#clause(arg)).join(` ${op} `);
        }
        if (!isArithmetic(op)) return this.condition(expression);
        // `a + b + c` needs no brackets around its first sum.
        const chains = (arg: Expression, at: number) =>
          at === 0 && op !== '^' && precedenceOf(arg) === precedenceOf(expression);
        const parts = args.map((arg, at) => (chains(arg, at) ? this.value(arg) : part(arg)));
        return fill(PHRASES[op], parts);
      }
      default:
        expression.kind satisfies LiteralKind;
        return '';
    }
  }
}
