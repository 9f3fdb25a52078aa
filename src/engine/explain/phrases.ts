import { amountInWords, labelBesideValue, type ShownType, typeToShow, YEAR } from '../../kb/amounts.ts';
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
  SheetColumn,
  SortKey,
  Type,
} from '../../kb/model.ts';
import { isNum, type Num } from '../../kb/numbers.ts';
import { precedenceOf, printValue } from '../../kb/print.ts';
import { labelOf, ownNameOf } from '../../kb/text.ts';
import { fieldNamed, isMomentType, itemOrSelf } from '../../kb/types.ts';
import { BOOLEAN } from '../../kb/value-types.ts';
import { constantOf, isGap, type RuntimeValue } from '../../kb/values.ts';
import { groupBy } from '../../util/collections.ts';
import { inARow, listed } from '../../util/wording.ts';
import type { SheetLookup } from '../evaluation/sheet-lookup.ts';
import { findFact } from '../facts/fact-paths.ts';
import type { MarkedRecord } from '../facts/marked-record.ts';
import { commonType, type LocalTypes, ShownTypes } from './shown-types.ts';

const spaced = (name: string): string => name.replaceAll('_', ' ');

/** A field after "’s" or in a record. Its label loses a capital letter that only began it, but not that of a name. */
function fieldLabel(name: string, label = spaced(name)): string {
  const first = /^\p{Lu}\p{Ll}+/u.exec(label)?.[0].toLowerCase();
  return first && name.toLowerCase().includes(first) ? first + label.slice(first.length) : label;
}

/** "weight: 23 kg". The label leaves out the unit that the value brings. */
export function inRecord(name: string, field: Field | undefined, words: string): string {
  const label = fieldLabel(name, field?.label);
  return `${field ? labelBesideValue(field, label) : label}: ${words}`;
}

/** With its type, or better its field, a number is shown as the amount, percentage, year or measure that it is. */
export function valueInWords(value: RuntimeValue, of?: Type | Field, marksAssumed = false): string {
  const type = of && itemOrSelf(typeToShow(of));
  const inner = (item: RuntimeValue, own: Type | Field | undefined) => {
    const words = valueInWords(item, own, marksAssumed);
    return Array.isArray(item) && item.length > 0 ? `(${words})` : words;
  };
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return `“${value}”`;
  if (isNum(value)) return amountInWords(value, type?.kind === 'number' ? type : {});
  if (Array.isArray(value) && value.length === 1 && isGap(value[0])) return `one item, ${printValue(value[0])}`;
  if (Array.isArray(value)) return inARow(value.map((item) => inner(item, type))) || 'an empty list';
  if (!(value instanceof Map)) return printValue(value);
  const fields = [...value].map(([name, part]) => {
    const field = fieldNamed(type, name);
    const isAssumed = marksAssumed && (value as MarkedRecord).assumed?.has(name);
    return inRecord(name, field, inner(part, field)) + (isAssumed ? ' (assumed)' : '');
  });
  return `(${fields.join(', ')})`;
}

/** A longer label of a function is a description, which would bury the calculation that calls it. */
const LONGEST_CALLED = 40;

export function shownLabel(named: Field | Formula): string {
  if (!('body' in named)) return labelOf(named);
  return named.title && named.title.length <= LONGEST_CALLED ? named.title : spaced(named.name).replace(/ for$/, '');
}

/** What is looked up in a column of a sheet, such as "Postcode 10115". */
const keyInWords = (key: RuntimeValue, { heading, type }: SheetColumn): string =>
  `${heading} ${valueInWords(key, { name: heading, type })}`;

/** Undefined if these keys give a value, or still may. */
export const whyNoRow = (lookup: SheetLookup, keys: readonly RuntimeValue[]): string | undefined =>
  lookup.whyNoValue(keys, (at, key) => keyInWords(key, lookup.sheet.tests[at] as SheetColumn));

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
  subset: '¬all of $1 are among $2',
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

/** An operator between operands that are in words already. */
export const operationInWords = (op: keyof typeof PHRASES, parts: readonly string[], isDate = false): string =>
  fill((isDate && DATE_PHRASES[op]) || PHRASES[op], parts);

/** A label that could be taken for a part of the sentence around it goes in single quotes. Texts have double ones. */
const setOff = (label: string, words = label): string =>
  /[,:;+×÷−]| \S*[\d%]$| (and|or|is|are|not|if|where|whose|each|otherwise) /.test(words) ? `‘${label}’` : label;

/** The words that are outside all brackets and quotes. */
function outerWords(words: string): string {
  let depth = 0;
  return words.replace(/“.*?”|‘.*?’(?!\p{L})|[()]|[^()“‘]+/gsu, (piece) => {
    depth += piece === '(' ? 1 : piece === ')' ? -1 : 0;
    return depth > 0 || /^[)“‘]/.test(piece) ? '' : piece;
  });
}

const OPEN_LOOP = /\b(for (each|every|at least one|no)|whose|that are) /;
const OPEN_END = new RegExp(`[,;]| (and|or) |${OPEN_LOOP.source}`);

const bracketed = (words: string, isNeeded: boolean): string => (isNeeded ? `(${words})` : words);

/** In brackets if what follows could be taken as more of a list, a loop, an "and" or an "or" in these words. */
export const closed = (words: string, open = OPEN_END): string => bracketed(words, open.test(outerWords(words)));

const denied = (words: string, negated: boolean): string => (negated ? `it is not so that (${words})` : words);

const COMPARISONS = ['=', '!=', '<', '<=', '>', '>=', 'between', 'in', 'subset'] as const;

/** Reads expressions back in plain English, with labels for names. */
export class Phrases {
  readonly blocks: Blocks;
  readonly #named: Map<string, Field>;
  readonly #ownFunctions: Map<string, Formula>;
  readonly #sheetFiles: Map<string, string | undefined>;
  readonly #neverNone: Set<string>;
  readonly #concludedFields: Set<string>;
  readonly #sharingLabel: Map<string, unknown[]>;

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
    this.#sharingLabel = groupBy([...this.#named.values(), ...kb.functions], shownLabel);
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

  /** The same for any locals: the items of blocks and loops, and the parameters of a function. */
  withLocals<Words>(locals: LocalTypes, write: () => Words): Words {
    return this.#keepingItems(() => {
      this.#locals = locals;
      this.#items = new Map([...locals].map(([name, type]) => [name, type ?? { kind: 'open' }]));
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

  /** Gives the words that `write` makes while it can read the item of this loop. */
  #inLoop(each: ExpressionOf<'each'>, write: () => string): string {
    return this.#keepingItems(() => {
      this.#addItem(each);
      return write();
    });
  }

  /** "whose weight is more than 100" or "that are “a”", for a `where` that is one test of the item or of its field. */
  #relativeClause(each: ExpressionOf<'each'>): string | undefined {
    const { item, list, where, order } = each;
    if (!where || order || !(pathOf(list) ?? pathOf(list, 'local'))) return undefined;
    const test = isOperation(where, 'not') ? operands(where)[0] : where;
    const [subject = test, ...others] = isOperation(test, ...COMPARISONS) ? test.args : [];
    const isItem = (part: Expression) => part.kind === 'local' && part.name === item;
    if (!isItem(subject.kind === 'field' ? subject.of : subject) || allParts(others).some(isItem)) return undefined;
    const words = this.#inLoop(each, () => this.condition(where));
    const name = setOff(spaced(item));
    const [, joint, rest] = (words.startsWith(name) && /^(’s| is)( .*)/s.exec(words.slice(name.length))) || [];
    return joint && (joint === '’s' ? 'whose' : 'that are') + rest;
  }

  /** Such as "bag in Bags where …", or "other line before this one". */
  #loopOver(each: ExpressionOf<'each'>): string {
    const [name, current] = [spaced(each.item), this.itemAfter(each.list)];
    const earlier = `${spaced(current ?? '')} before this one`;
    const over =
      current === undefined
        ? `in ${this.#part(each.list, each)}`
        : /^(other|earlier|previous|prior)$/.test(name)
          ? earlier
          : `(any ${earlier})`;
    const filter = this.#relativeClause(each)?.replace(/^that are/, 'that is');
    return `${name} ${over}${filter ? ` ${filter}` : this.#inLoop(each, () => this.filterAndOrder(each))}`;
  }

  /** The items that a loop keeps, such as "Bags whose weight is more than 100". */
  #itemsKept(each: ExpressionOf<'each'>): string {
    const [list, clause] = [this.#part(each.list, each), this.#relativeClause(each)];
    if (clause) return `${list} ${clause}`;
    const rest = this.#inLoop(each, () => this.filterAndOrder(each));
    return rest ? `${list} (taking each ${spaced(each.item)}${rest})` : list;
  }

  shownTypeOfVariable(name: string): Type | undefined {
    return this.#types.ofVariable(name);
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
    return this.term(value, this.#types.ofVariable(variable));
  }

  /** The `where` and `order by` of a `for` or a `for each`, with a space or a comma before them. */
  filterAndOrder({ where, order }: { where?: Expression; order?: SortKey[] }): string {
    const keys = order?.map(
      ({ key, descending }) => `${closed(this.term(key))}${descending ? ' (highest first)' : ''}`,
    );
    const test = where && this.condition(where);
    const filter = test ? ` where ${closed(test, keys ? OPEN_END : OPEN_LOOP)}` : '';
    return filter + (keys ? `, in the order of ${keys.join(' and then ')}` : '');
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

  /** Whether it reads as a sentence that holds or does not, rather than as the name of a value. */
  isTest(expression: Expression): boolean {
    if (expression.kind === 'operation') return !isArithmetic(expression.op);
    return (
      expression.kind === 'call' && !this.#ownFunctions.has(expression.name) && formOf(expression).gives === BOOLEAN
    );
  }

  /** An expression as something that holds or does not. */
  condition(test: Expression, negated = false): string {
    if (isOperation(test, 'not')) return this.condition(operands(test)[0], !negated);
    if (isOperation(test, ...COMPARISONS)) {
      const op = test.op === '!=' ? '=' : test.op;
      const phrase =
        (test.args[1]?.kind === 'shift' && SHIFT_PHRASES[op]) ||
        (test.args.some((arg) => this.#isMoment(arg)) && DATE_PHRASES[op]) ||
        PHRASES[op];
      return fill(phrase, this.#sides(test), negated !== (op !== test.op)) + caseNote(test);
    }
    if (!this.isTest(test))
      return `${this.#part(test, test)} is ${negated ? (this.#isNeverNone(test) ? 'no' : 'not yes') : 'yes'}`;
    if (test.kind === 'call') return this.#call(test, undefined, negated);
    return denied(this.value(test), negated);
  }

  /** A list at the end needs no brackets, and nor does "the number of Bags whose weight is more than 100" at the start. */
  #sides(test: ExpressionOf<'operation'>): string[] {
    const like = this.#typeAmong(test.args);
    return test.args.map((arg, at) => {
      if (arg.kind === 'list' && at === 1 && arg.items.length > 1) return this.value(arg, like);
      const words = this.#part(arg, test, like);
      if (test.op === 'between' && at > 0) return closed(words);
      const endsInConstant = at === 0 && /^[^,;]* (whose|that are) [^,;]*[\d”%]$/.test(words);
      return endsInConstant ? words : closed(words, OPEN_LOOP);
    });
  }

  /** In brackets wherever the words could otherwise be grouped in two ways. */
  #part(part: Expression, whole: Expression, like?: Type): string {
    const isCompared = isOperation(whole, ...COMPARISONS);
    const isWordy =
      part.kind === 'call'
        ? !this.#ownFunctions.has(part.name) && !this.itemAfter(part) && (!isCompared || this.isTest(part))
        : part.kind === 'each' || part.kind === 'if' || (part.kind === 'list' && part.items.length > 0);
    const isLoose =
      part.kind === 'operation' || part.kind === 'shift'
        ? this.isTest(part) || precedenceOf(part) <= precedenceOf(whole) || (isOperation(part, '^') && !isCompared)
        : isOperation(whole, '^') && precedenceOf(part) < precedenceOf(whole);
    return bracketed(this.term(part, like), isWordy || isLoose);
  }

  /** Two things with one label are told apart by their names. */
  #label(named: Field | Formula): string {
    const label = shownLabel(named);
    return this.#sharingLabel.get(label)?.[1] ? `${label} [${named.name}]` : label;
  }

  /** Such as "heavy (for parcel)" or "Tax on an amount (for amount = Income, status)". */
  #ownCall(formula: Formula, args: Expression[]): string {
    const given = formula.parameters.map((parameter, at) => {
      const [name, arg] = [spaced(parameter.name), args[at] as Expression];
      const words = this.term(arg, typeToShow(parameter));
      const isClear = words.toLowerCase() === name.toLowerCase() || (arg.kind === 'local' && args.length === 1);
      return isClear ? words : `${name} = ${closed(words)}`;
    });
    return setOff(this.#label(formula)) + (given[0] ? ` (for ${given.join(', ')})` : '');
  }

  #call(call: ExpressionOf<'call'>, like: Type | undefined, negated = false): string {
    const { name, args } = call;
    const formula = this.#ownFunctions.get(name);
    if (formula) return this.#ownCall(formula, args);
    const form = formOf(call);
    const [loop] = args;
    if (form.kind === 'list' && form.loopWords && loop?.kind === 'each') {
      const test = this.#inLoop(loop, () => closed(this.condition(loop.value), / (and|or) /));
      return `${form.loopWords[Number(negated)]} ${this.#loopOver(loop)}, ${test}`;
    }
    const isChoice = name === 'min' || name === 'max';
    const own = name === 'date' ? YEAR : isChoice || keepsMark(name) ? this.#typeAmong([call], like) : undefined;
    const parts = args.map((arg, at) =>
      arg.kind === 'each' && args.length === 1
        ? name === 'count'
          ? this.#itemsKept(arg)
          : this.value(arg, own)
        : this.#part(arg, call, isChoice || at === 0 ? own : undefined),
    ) as [string];
    if (negated && form.kind === 'values' && form.denial) return form.denial(...parts) + caseNote(call);
    return denied(form.phrase(...parts).replace(/^(the number of) the /, '$1 ') + caseNote(call), negated);
  }

  definition(formula: Formula): string {
    const { title, parameters, body } = formula;
    const meaning = this.inside(undefined, () => {
      this.#locals = new Map(parameters.map((parameter) => [parameter.name, typeToShow(parameter)]));
      this.#items = new Map(parameters.map(({ name, type }) => [name, type]));
      return this.term(body);
    });
    const locals = parameters.map(({ name }) => ({ kind: 'local' as const, name }));
    const call = this.inside(undefined, () => this.#ownCall(formula, locals));
    return `Here ${call}${title && title !== shownLabel(formula) ? `, or ‘${title}’,` : ''} means: ${meaning}.`;
  }

  /** An expression as it stands in a sentence, where a label may need quotes. */
  term(expression: Expression, like?: Type): string {
    const words = this.value(expression, like);
    if (expression.kind === 'field' && pathOf(expression)) return setOff(words, words.replaceAll(': ', ' '));
    return expression.kind === 'variable' || expression.kind === 'local' ? setOff(words) : words;
  }

  /** An expression as something that has a value. A constant is shown as `like` is, such as the amount beside it. */
  value(expression: Expression, like?: Type): string {
    const part = (inner: Expression, type?: Type) => this.#part(inner, expression, type);
    switch (expression.kind) {
      case 'number': {
        const type: ShownType | undefined = this.#typeAmong([expression], like);
        const style = expression.percent ? { unit: 'percent' as const } : type && itemOrSelf(type);
        // The label beside it names any measure, and two rules must not read alike because their digits are cut short.
        return amountInWords(constantOf(expression) as Num, { ...style, measure: undefined, inFull: true });
      }
      case 'variable':
        return this.#label(this.#named.get(expression.name) ?? (expression as unknown as Field));
      case 'local':
        return spaced(expression.name);
      case 'field': {
        const { of, name } = expression;
        const label = fieldNamed(this.typeOf(of) ?? this.shownTypeOf(of), name)?.label;
        return this.#find(expression)?.label ?? `${part(of)}’s ${setOff(fieldLabel(name, label))}`;
      }
      case 'list': {
        const own = this.#typeAmong(expression.items, like);
        return inARow(expression.items.map((item) => part(item, own && itemOrSelf(own)))) || 'an empty list';
      }
      case 'record': {
        const fields = expression.fields.map(({ name, value }) => {
          const field = fieldNamed(like && itemOrSelf(like), name) ?? { name, type: { kind: 'number' } };
          return `${fieldLabel(name, field.label)}: ${part(value, typeToShow(field))}`;
        });
        return `(${fields.join(', ')})`;
      }
      case 'if': {
        const { condition, yes, no } = expression;
        const own = this.#typeAmong([expression], like);
        const otherwise = bracketed(this.term(no, own), this.isTest(no));
        return `${part(yes, own)} if ${closed(this.condition(condition), OPEN_LOOP)}, otherwise ${otherwise}`;
      }
      case 'each': {
        const { item, value } = expression;
        if (value.kind === 'local' && value.name === item) return this.#itemsKept(expression);
        return `${this.#inLoop(expression, () => part(value, like))} for each ${this.#loopOver(expression)}`;
      }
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
        if (op === 'and' || op === 'or') return args.map((arg) => closed(this.condition(arg))).join(` ${op} `);
        if (!isArithmetic(op)) return this.condition(expression);
        // `a + b + c` needs no brackets around its first sum.
        const chains = (arg: Expression, at: number) =>
          at === 0 && op !== '^' && op !== 'negate' && precedenceOf(arg) === precedenceOf(expression);
        const own = op === '+' || op === '-' || op === 'negate' ? this.#typeAmong(args, like) : undefined;
        const parts = args.map((arg, at) => (chains(arg, at) ? this.value(arg, own) : part(arg, own)));
        return fill(PHRASES[op], parts);
      }
      default:
        expression.kind satisfies LiteralKind;
        return valueInWords(constantOf(expression) ?? null);
    }
  }
}
