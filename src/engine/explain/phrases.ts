import { amountInWords } from '../../kb/amounts.ts';
import { Blocks, type LinkedBlock } from '../../kb/blocks.ts';
import { formOf, itemAskedAbout } from '../../kb/built-ins.ts';
import { isArithmetic } from '../../kb/calculations.ts';
import { allParts, isOperation, operands, pathOf } from '../../kb/expressions.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import { keepsMark, markOf } from '../../kb/marks.ts';
import type {
  CompiledKb,
  Conclusion,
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
import { listed } from '../../util/wording.ts';
import { findFact } from '../facts/fact-paths.ts';
import type { MarkedRecord } from '../facts/marked-record.ts';
import { commonType, type LocalTypes, ShownTypes } from './shown-types.ts';

const spaced = (name: string): string => name.replaceAll('_', ' ');

/** With its type, a number is shown as the amount or the percentage that it is. */
export function valueInWords(value: RuntimeValue, type?: Type, marksAssumed = false): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return `“${value}”`;
  if (isNum(value) && type) return amountInWords(value, markOf(itemOrSelf(type)));
  if (Array.isArray(value) && value.length === 1 && isGap(value[0])) return `one item, ${printValue(value[0])}`;
  if (Array.isArray(value))
    return value.length === 0
      ? 'an empty list'
      : value.map((item) => itemInWords(item, type && itemOrSelf(type), marksAssumed)).join(', ');
  if (!(value instanceof Map)) return printValue(value);
  const assumed = (name: string) => (marksAssumed && (value as MarkedRecord).assumed?.has(name) ? ' (assumed)' : '');
  return [...value]
    .map(
      ([name, field]) =>
        `${spaced(name)}: ${itemInWords(field, fieldNamed(type, name)?.type, marksAssumed)}${assumed(name)}`,
    )
    .join(', ');
}

const itemInWords = (value: RuntimeValue, type: Type | undefined, marksAssumed: boolean): string =>
  Array.isArray(value) || value instanceof Map
    ? `(${valueInWords(value, type, marksAssumed)})`
    : valueInWords(value, type);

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

const caseNote = ({ exact }: { exact?: Type }): string => (exact ? ' (letter case counts)' : '');

const fill = (phrase: string, parts: readonly string[], negated = false): string =>
  phrase.replace(/\$(\d)|¬/g, (_, position) => (position ? (parts[position - 1] ?? '') : negated ? 'not ' : ''));

/** Reads expressions back in plain English, with labels for names. */
export class Phrases {
  readonly blocks: Blocks;
  readonly #named: Map<string, Field>;
  readonly #ownFunctions: Map<string, Formula>;
  readonly #sheetFiles: Map<string, string | undefined>;
  readonly #neverNone: Set<string>;
  readonly #concludedFields: Set<string>;

  /** The type of each item that is in reach, by its name. */
  #items: ReadonlyMap<string, Type> = new Map();
  readonly #types: ShownTypes;
  /** The same, and the parameters of a function, as far as they decide how a number is shown. */
  #locals: LocalTypes = new Map();

  constructor(kb: CompiledKb) {
    this.blocks = new Blocks(kb.blocks);
    this.#types = new ShownTypes(kb);
    this.#named = new Map(withItemFields(kb).map((field) => [field.name, field]));
    this.#sheetFiles = new Map(kb.tables.map(({ name, sheet }) => [name, sheet?.file]));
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
    return this.#keepingItems(() => {
      [this.#items, this.#locals] = [new Map(), new Map()];
      for (const each of block?.chain ?? []) this.#addItem(each);
      return write();
    });
  }

  #keepingItems<Words>(write: () => Words): Words {
    const outside = [this.#items, this.#locals] as const;
    const words = write();
    [this.#items, this.#locals] = outside;
    return words;
  }

  #addItem(loop: { item: string; list: Expression }): void {
    const type = this.typeOf(loop.list);
    this.#items = new Map(this.#items).set(loop.item, type ? itemOrSelf(type) : { kind: 'open' });
    this.#locals = this.#types.within(loop, this.#locals);
  }

  /** The item that `before(…)` is asked about, if that is what this is. */
  itemAfter(list: Expression): string | undefined {
    return list.kind === 'call' && list.name === 'before' ? itemAskedAbout(list, this.#ownFunctions) : undefined;
  }

  /** The blocks with an `order by` whose item the value asks the `position` or the `before` of. */
  orderedBlocksIn(value: Expression, rule: Rule): LinkedBlock[] {
    const items = allParts([value]).map((part) => itemAskedAbout(part, this.#ownFunctions));
    return this.blocks.of(rule)?.chain.filter(({ item, order }) => order && items.includes(item)) ?? [];
  }

  /** Such as "bag in Bags", or "other line before this one". */
  #loopOver({ item, list }: ExpressionOf<'each'>): string {
    const [name, current] = [spaced(item), this.itemAfter(list)];
    if (current === undefined) return `${name} in ${this.value(list)}`;
    const earlier = `${spaced(current)} before this one`;
    return /^(other|earlier|previous|prior)$/.test(item) ? `${name} ${earlier}` : `${name} (any ${earlier})`;
  }

  #inLoop(each: ExpressionOf<'each'>, write: (loop: string) => string): string {
    const loop = this.#loopOver(each);
    return this.#keepingItems(() => {
      this.#addItem(each);
      return write(loop + this.filterAndOrder(each));
    });
  }

  /** The type that the value of an expression is shown by, calculated or not. */
  shownTypeOf(expression: Expression): Type | undefined {
    return this.#types.of(expression, this.#locals);
  }

  /** The type for the constants among values that are compared, added or picked from. `like` is what they go into. */
  #typeAmong(values: readonly Expression[], like?: Type): Type | undefined {
    const own = commonType(values.map((value) => this.shownTypeOf(value)));
    return own && markOf(itemOrSelf(own)).unit ? own : (like ?? own);
  }

  /** Whether it reads a field that rules conclude for items. */
  readsItemField(expression: Expression): boolean {
    return allParts([expression]).some((part) => part.kind === 'field' && this.#concludedFields.has(part.name));
  }

  /** The value of a conclusion, with its constants shown as the variable is. */
  concluded({ variable, value }: Conclusion): string {
    return this.value(value, this.#types.ofVariable(variable));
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
    const type = this.#items.get(this.itemAfter(expression) ?? '');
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
      return fill(PHRASES['='], this.#sides(test), negated !== (test.op === '!=')) + caseNote(test);
    }
    if (isOperation(test, '<', '<=', '>', '>=', 'between', 'in', 'subset')) {
      const phrase =
        (test.args[1]?.kind === 'shift' && SHIFT_PHRASES[test.op]) ||
        (test.args.some((arg) => this.#isMoment(arg)) && DATE_PHRASES[test.op]) ||
        PHRASES[test.op];
      return fill(phrase, this.#sides(test), negated).replace('it is so that ', '') + caseNote(test);
    }
    const isClause = isOperation(test, 'and', 'or') || (test.kind === 'call' && !this.#ownFunctions.has(test.name));
    if (!isClause)
      return `${this.#part(test, test)} is ${negated ? (this.#isNeverNone(test) ? 'no' : 'not yes') : 'yes'}`;
    return negated ? `it is not so that (${this.value(test)})` : this.value(test);
  }

  #sides(test: ExpressionOf<'operation'>): string[] {
    const like = this.#typeAmong(test.args);
    return test.args.map((arg) => this.#part(arg, test, like));
  }

  /** In brackets wherever the words could otherwise be grouped in two ways. */
  #part(part: Expression, whole: Expression, like?: Type): string {
    const calculated = whole.kind !== 'operation' || isArithmetic(whole.op);
    const wordy =
      part.kind === 'each' ||
      part.kind === 'if' ||
      (part.kind === 'call' && calculated && !this.#ownFunctions.has(part.name) && !this.itemAfter(part));
    const loose = (part.kind === 'operation' || part.kind === 'shift') && precedenceOf(part) <= precedenceOf(whole);
    return wordy || loose ? `(${this.value(part, like)})` : this.value(part, like);
  }

  /** One test among others. In brackets if the words after it could be taken as part of it. */
  #clause(test: Expression): string {
    const runsOn = isOperation(test, 'and', 'or') || (test.kind === 'call' && test.args[0]?.kind === 'each');
    return runsOn ? `(${this.condition(test)})` : this.condition(test);
  }

  #call(call: ExpressionOf<'call'>, like: Type | undefined): string {
    const { name, args } = call;
    const parameters = this.#ownFunctions.get(name)?.parameters;
    if (parameters)
      return `${spaced(name)}(${args.map((arg, at) => this.value(arg, parameters[at]?.type)).join(', ')})`;
    const form = formOf(call);
    const [loop] = args;
    if (form.kind === 'list' && form.loopPhrase && loop?.kind === 'each')
      return this.#inLoop(loop, (over) => form.loopPhrase?.(over, this.condition(loop.value)) ?? '');
    const isChoice = name === 'min' || name === 'max';
    const own = isChoice || keepsMark(name) ? this.#typeAmong([call], like) : undefined;
    const parts = args.map((arg, at) =>
      arg.kind === 'each' && args.length === 1
        ? this.value(arg, own)
        : this.#part(arg, call, isChoice || at === 0 ? own : undefined),
    );
    const words = form.phrase(...(parts as [string])) + caseNote(call);
    return name === 'count' && loop && this.itemAfter(loop) ? words.replace(' of the ', ' of ') : words;
  }

  definition({ name, parameters, body }: Formula): string {
    const call = `${name}(${parameters.map((parameter) => parameter.name).join(', ')})`;
    const meaning = this.inside(undefined, () => {
      this.#locals = new Map(parameters.map((parameter) => [parameter.name, parameter.type]));
      return this.value(body);
    });
    return `Here ${spaced(call)} means: ${meaning}.`;
  }

  /** An expression as something that has a value. A constant is shown as `like` is, such as the amount beside it. */
  value(expression: Expression, like?: Type): string {
    const constant = constantOf(expression);
    if (expression.kind === 'number' && expression.percent) return printPercent(expression.value);
    if (constant !== undefined) return valueInWords(constant, this.#typeAmong([expression], like));
    const part = (inner: Expression, type?: Type) => this.#part(inner, expression, type);
    switch (expression.kind) {
      case 'variable':
        return this.#find(expression)?.label ?? labelOf(expression);
      case 'local':
        return spaced(expression.name);
      case 'field': {
        const label = fieldNamed(this.typeOf(expression.of), expression.name)?.label;
        return this.#find(expression)?.label ?? `${part(expression.of)}’s ${label ?? spaced(expression.name)}`;
      }
      case 'list': {
        const own = this.#typeAmong(expression.items, like);
        return expression.items.map((item) => part(item, own)).join(', ');
      }
      case 'record':
        return `(${expression.fields.map(({ name, value }) => `${name}: ${part(value, fieldNamed(like && itemOrSelf(like), name)?.type)}`).join(', ')})`;
      case 'if': {
        const own = this.#typeAmong([expression], like);
        return `${part(expression.yes, own)} if ${this.condition(expression.condition)}, otherwise ${this.value(expression.no, own)}`;
      }
      case 'each':
        return this.#inLoop(expression, (over) => `${part(expression.value, like)} for each ${over}`);
      case 'lookup': {
        const keys = expression.keys.length > 0 ? ` for ${listed(expression.keys.map((key) => part(key)))}` : '';
        return `what ${this.#sheetFiles.get(expression.table)} gives${keys}`;
      }
      case 'too early':
        return 'not set yet';
      case 'shift': {
        const { amount, unit, op, moment } = expression;
        const units = constantOf(amount) === 1 ? unit.slice(0, -1) : unit;
        return `${part(amount)} ${units} ${op === '+' ? 'after' : 'before'} ${part(moment)}`;
      }
      case 'call':
        return this.#call(expression, like);
      case 'operation': {
        const { op, args } = expression;
        if (op === 'and' || op === 'or') {
          return args.map((arg) => this.#clause(arg)).join(` ${op} `);
        }
        if (!isArithmetic(op)) return this.condition(expression);
        // `a + b + c` needs no brackets around its first sum.
        const chains = (arg: Expression, at: number) =>
          at === 0 && op !== '^' && precedenceOf(arg) === precedenceOf(expression);
        const own = op === '+' || op === '-' || op === 'negate' ? this.#typeAmong(args, like) : undefined;
        const parts = args.map((arg, at) => (chains(arg, at) ? this.value(arg, own) : part(arg, own)));
        return fill(PHRASES[op], parts);
      }
      default:
        expression.kind satisfies LiteralKind;
        return '';
    }
  }
}
