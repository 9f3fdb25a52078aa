import {
  arityOf,
  BUILT_IN_HELP,
  BUILT_INS,
  type BuiltIn,
  formOf,
  formsOf,
  isBuiltIn,
  itemAskedAbout,
} from '../../kb/built-ins.ts';
import type { Dependencies } from '../../kb/dependencies.ts';
import type { Arity } from '../../kb/expressions.ts';
import { keepsMark, markOf, markOfProduct, numberLike, productsConcluded } from '../../kb/marks.ts';
import type { Expression, ExpressionOf, Field, SortKey, Type } from '../../kb/model.ts';
import { printExpression, printName } from '../../kb/print.ts';
import { nearest, ownNameOf } from '../../kb/text.ts';
import { fieldNamed, isCompound, isMomentType, itemOrSelf, mayBe } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';
import { counted, listed, ticked } from '../../util/wording.ts';
import { BRACKETED_FOR } from '../parse/list-errors.ts';
import { Report } from '../syntax/source-file.ts';
import type { Syntax } from '../syntax/syntax.ts';
import { Expectations, shown, type Typed } from './expectations.ts';
import { clashOf, howToConvert, takingCurrency } from './money.ts';
import { withNameCorrected } from './replacements.ts';
import { checkBuiltInCall } from './signatures.ts';
import {
  BOOLEAN,
  DATETIME,
  guessIn,
  HINT,
  hint,
  join,
  kindInWords,
  NUMBER,
  newGuess,
  OPEN,
  optional,
  required,
  resolved,
  resolvedItemOrSelf,
  TEXT,
} from './types.ts';

/** `isItem` marks the item of a `for each`, which is all that `before` and `position` take. */
export type Locals = ReadonlyMap<string, { type: Type; isItem?: true }>;
export const NO_LOCALS: Locals = new Map();
type Pair = [Typed, Typed];

const MAX_CALLS_FOLLOWED = 20;

interface Signature {
  parameters: Field[];
  gives: Type;
  /** It is there once the function has been checked. */
  body?: Expression;
  /** What it gives for the currencies that calls have passed as plain `money`, or how they clash in it. */
  byCurrencies?: Map<string, { gives: Type; fault?: string }>;
}

/** What names mean. A name that is missing from `variables` has been reported already. */
export interface TypeEnvironment {
  variables: Map<string, Type>;
  functions: Map<string, Signature>;
  dependencies: Dependencies;
}

/** Works out the type of an expression, and reports the parts that do not fit together. */
export class Typer {
  readonly expect: Expectations;
  readonly types = new Map<Expression, Type>();
  readonly #environment: TypeEnvironment;
  readonly #syntax: Syntax;
  /** How many calls deep it is, if it checks a function's body for the currencies of one call. */
  readonly #depth: number;
  /** The currency that each product is converted into. */
  readonly #converted = new Map<Expression, string>();

  constructor(environment: TypeEnvironment, syntax: Syntax, report: Report, depth = 0) {
    this.#depth = depth;
    this.#environment = environment;
    this.#syntax = syntax;
    this.expect = new Expectations(syntax, report);
  }

  typed(expression: Expression, locals: Locals = NO_LOCALS): Typed {
    const type = this.#typeOf(expression, locals);
    this.types.set(expression, type);
    return { expression, type };
  }

  /** Types a value that is concluded, where a product takes on the currency that the output is declared in. */
  concluded(value: Expression, locals: Locals, declared: Type | undefined): Typed {
    const { currency } = markOf(declared && itemOrSelf(declared));
    if (currency)
      for (const product of productsConcluded(value, this.#environment.functions))
        this.#converted.set(product, currency);
    return this.typed(value, locals);
  }

  checkFilterAndOrder({ where, order = [] }: { where?: Expression; order?: SortKey[] }, locals: Locals): void {
    if (where) this.expect.toBe(this.typed(where, locals), BOOLEAN);
    for (const { key } of order) {
      const type = resolved(this.typed(key, locals).type);
      hint(type, NUMBER, HINT.usual);
      if (!isCompound(type)) continue;
      const help = 'sort by one of its fields, or by another number, date or text';
      this.expect.refuse(key, 'no-order', `${shown(key)} is ${kindInWords(type)}, which has no order`, help);
    }
  }

  #typeOf(expression: Expression, locals: Locals): Type {
    const typed = (part: Expression) => this.typed(part, locals);
    const { expect } = this;
    switch (expression.kind) {
      case 'none':
        return optional(OPEN);
      case 'variable':
        return this.#environment.variables.get(expression.name) ?? OPEN;
      case 'local':
        return locals.get(expression.name)?.type ?? OPEN;
      case 'lookup':
        expression.keys.forEach(typed);
        return this.#syntax.lookupTypes.get(expression) ?? OPEN;
      case 'too early':
        typed(expression.date);
        return OPEN;
      case 'field':
        return this.#field(expression, resolved(typed(expression.of).type), locals);
      case 'list':
        return { kind: 'list', item: expect.alike(expression.items.map(typed)) };
      case 'record':
        return {
          kind: 'record',
          fields: expression.fields.map(({ name, value }) => ({ name, type: typed(value).type })),
        };
      case 'if':
        expect.toBe(typed(expression.condition), BOOLEAN);
        return expect.alike([typed(expression.yes), typed(expression.no)]);
      case 'each': {
        const inside = new Map(locals).set(expression.item, { type: expect.list(typed(expression.list)) });
        this.checkFilterAndOrder(expression, inside);
        return { kind: 'list', item: this.typed(expression.value, inside).type };
      }
      case 'shift': {
        expect.toBe(typed(expression.amount), NUMBER);
        const moment = typed(expression.moment);
        const type = expression.unit === 'hours' ? (expect.toBe(moment, DATETIME) ?? OPEN) : expect.moment(moment);
        return isMomentType(type) ? { kind: type.kind } : required(type);
      }
      case 'operation':
        return this.#operation(expression, expression.args.map(typed));
      case 'call':
        return this.#call(expression, expression.args.map(typed), locals);
      case 'number':
        return expression.percent ? { kind: 'number', unit: 'percent' } : NUMBER;
      case 'boolean':
      case 'text':
      case 'date':
      case 'datetime':
        return { kind: expression.kind };
    }
  }

  /** The names of the fields that rules conclude for the items of any list. */
  #concludedNames(): string[] {
    const { dependencies } = this.#environment;
    return [...dependencies.rulesFor.keys()].flatMap((name) => {
      const list = dependencies.listOf(name)?.name;
      return list === undefined ? [] : ownNameOf({ name, list });
    });
  }

  /** The type of a field that rules conclude, or undefined if this is no such field. */
  #concludedField(field: ExpressionOf<'field'>, record: Type): Type | undefined {
    const { variables, dependencies } = this.#environment;
    if (!dependencies.items || !mayBe(record, 'record')) return undefined;
    const [read, lacking] = [[...dependencies.items.readAt(field)], dependencies.items.lackingAt(field)];
    const isConcluded = () => record.kind === 'record' && this.#concludedNames().includes(field.name);
    if (read.length === 0 && !isConcluded()) return undefined;
    if (lacking !== undefined && this.#syntax.unparsedNames.has(field.name)) return OPEN;
    if (lacking !== undefined) {
      const other = lacking === '' ? 'a record that rules build' : `from ${ticked(lacking)}`;
      const message = `${shown(field.of)} ${read.length > 0 ? 'may be' : 'is'} ${other}, for which no rule concludes ${ticked(field.name)}`;
      const help = 'a concluded field belongs to the items of the list that its `for each` goes through';
      return this.expect.refuse(field, 'unknown-field', message, help);
    }
    const types = read.map((name) => variables.get(name) ?? OPEN);
    const type = types.reduce<Type | undefined>((soFar, next) => soFar && join(soFar, next), types[0] ?? OPEN);
    if (type) return type;
    const isCurrency = types.some((a) => types.some((b) => clashOf(a, b)));
    const differ = isCurrency ? 'in different currencies' : 'different kinds of thing';
    const message = `${shown(field)} may be ${listed(read.map(ticked), 'or')}, which are ${differ}`;
    return this.expect.refuse(field, 'wrong-type', message, 'give them the same type, or different names');
  }

  #field(field: ExpressionOf<'field'>, record: Type, locals: Locals): Type {
    const { name } = field;
    const concluded = fieldNamed(record, name) ? undefined : this.#concludedField(field, record);
    if (concluded) return record.optional ? optional(concluded) : concluded;
    const guess = guessIn(record);
    if (guess) {
      guess.fields ??= [];
      if (!guess.fields.some((known) => known.name === name)) guess.fields.push({ name, type: newGuess() });
    }
    const fields = record.kind === 'record' ? record.fields : guess?.fields;
    const found = fields?.find((known) => known.name === name);
    if (found) return record.optional ? optional(found.type) : found.type;
    if (record.kind === 'open' || this.#syntax.unparsedNames.has(name)) return OPEN;
    const [item] =
      [...locals].findLast(([, { type }]) => record.kind === 'list' && resolved(record.item) === type) ?? [];
    if (item && field.of.kind !== 'call') {
      const meant = `${printName(item)}.${printName(name)}`;
      const message = `${shown(field.of)} is the whole list, and has no field ${ticked(name)}`;
      return this.expect.refuse(
        field,
        'unknown-field',
        message,
        `for this item, write ${ticked(meant)}; for all, \`other.${printName(name)} for other in …\``,
        [meant],
      );
    }
    const closest = nearest(name, fields ? [...fields.map((known) => known.name), ...this.#concludedNames()] : []);
    const otherwise =
      record.kind === 'list'
        ? `it is a list; reach its items with \`item.${name} for item in …\``
        : `it is ${kindInWords(record)}`;
    const help = closest ? `the closest field is ${ticked(closest)}` : otherwise;
    const meant = withNameCorrected(this.#syntax.spanOf(field), 'last', name, closest);
    return this.expect.refuse(field, 'unknown-field', `${shown(field.of)} has no field ${ticked(name)}`, help, meant);
  }

  /** Checks that both sides have one type, and that neither is a constant outside the choices of the other. */
  #compare(left: Typed, right: Typed): void {
    const { expect } = this;
    const testedForNone = right.expression.kind === 'none' ? left : left.expression.kind === 'none' ? right : undefined;
    const guess = testedForNone && guessIn(testedForNone.type);
    if (guess) guess.optional = true;
    if (expect.alike([left, right]).kind === 'open') return;
    expect.constants(right.expression, resolved(left.type), () => printExpression(left.expression), false);
    expect.constants(left.expression, resolved(right.type), () => printExpression(right.expression), false);
  }

  #membership(operation: ExpressionOf<'operation'>, [left, right]: Pair): void {
    const { expect } = this;
    const [tested, list] = [resolved(left.type), resolved(right.type)];
    if (list.kind !== 'list' && list.kind !== 'open') {
      const written = printExpression(right.expression);
      const within =
        list.kind === 'text' && right.expression.kind !== 'text'
          ? ', or use `contains(text, part)` to look inside a text'
          : '';
      const message = `\`${operation.op === 'in' ? 'in' : 'subset of'}\` needs a list, but ${shown(right.expression)} is ${kindInWords(list)}`;
      expect.refuse(right.expression, 'not-a-list', message, `write it in square brackets: [${written}]${within}`);
      return;
    }
    const item = expect.list(right);
    if (operation.op === 'in' && tested.kind === 'list' && !mayBe(resolved(item), 'list')) {
      const message = `${shown(left.expression)} is ${kindInWords(tested)}, but \`in\` tests one value`;
      expect.refuse(left.expression, 'wrong-type', message, 'write `subset of` to test every item, or use `any`');
      return;
    }
    const isMany = operation.op === 'subset' && (tested.kind === 'list' || tested.kind === 'open');
    const one = { expression: left.expression, type: isMany ? expect.list(left) : left.type };
    const each = right.expression.kind === 'list' ? right.expression.items : undefined;
    if (each && item.kind !== 'open') {
      for (const expression of each) this.#compare(one, { expression, type: this.types.get(expression) ?? OPEN });
    } else if (expect.toBe(one, item, `${shown(right.expression)} is ${kindInWords(list)}`)) {
      expect.constants(left.expression, isMany ? list : resolved(item), () => printExpression(right.expression), false);
    }
  }

  #operation(operation: ExpressionOf<'operation'>, args: Typed[]): Type {
    const { expect } = this;
    switch (operation.op) {
      case 'and':
      case 'or':
      case 'not':
        for (const arg of args) expect.toBe(arg, BOOLEAN);
        return BOOLEAN;
      case '=':
      case '!=':
        this.#compare(...(args as Pair));
        return BOOLEAN;
      case '<':
      case '<=':
      case '>':
      case '>=':
      case 'between':
        expect.ordered(args);
        return BOOLEAN;
      case 'in':
      case 'subset':
        this.#membership(operation, args as Pair);
        return BOOLEAN;
      case '+':
      case '-':
      case '*':
      case '/':
      case '^':
      case 'negate': {
        const kinds = args.map(({ type }) => resolved(type).kind);
        if (operation.op === '+' && kinds.every((kind) => kind === 'open')) return required(expect.ordered(args));
        const type = operation.op === '+' && kinds.includes('text') ? TEXT : NUMBER;
        if (!args.every((arg) => expect.toBe(arg, type))) return OPEN;
        if (operation.op === '^') return NUMBER;
        if (operation.op === '*' || operation.op === '/') return this.#product(operation);
        // Joining each with the bare type leaves its marks, and keeps those of one side from a sketched other side.
        return required(expect.alike(args.map((arg) => ({ ...arg, type: join(arg.type, type) ?? OPEN }))));
      }
    }
  }

  #product(product: ExpressionOf<'operation'>): Type {
    const mark = markOfProduct(product, (part) => resolved(this.types.get(part) ?? OPEN));
    const currency = mark.unit === 'money' && this.#converted.get(product);
    return { kind: 'number', ...mark, ...(currency && { currency }) };
  }

  #builtInCall(call: ExpressionOf<'call'>, args: Typed[]): Type {
    const type = checkBuiltInCall(formOf(call), args, this.expect);
    if (!keepsMark(call.name)) return type;
    const marked = (call.name === 'mod' ? args : args.slice(0, 1)).map((arg) => ({
      ...arg,
      type: numberLike(resolvedItemOrSelf(arg.type)),
    }));
    return this.expect.alike(marked);
  }

  /** A parameter that is plain `money` takes the currency that it is given, so that no currency is lost in a call. */
  #resultOf(call: ExpressionOf<'call'>, own: Signature, args: Typed[]): Type {
    const types = own.parameters.map(({ type }, at) => takingCurrency(type, (args[at] as Typed).type));
    const { body } = own;
    if (!body || this.#depth > MAX_CALLS_FOLLOWED || types.every((type, at) => type === own.parameters[at]?.type))
      return own.gives;
    own.byCurrencies ??= new Map();
    const currencies = types.map((type) => markOf(itemOrSelf(type)).currency);
    const { gives, fault } = cached(own.byCurrencies, currencies.join(), () => {
      // A function that calls itself is refused elsewhere, and must not be followed round.
      own.byCurrencies?.set(currencies.join(), { gives: own.gives });
      const report = new Report();
      const locals = new Map(own.parameters.map(({ name }, at) => [name, { type: types[at] as Type }]));
      const { type } = new Typer(this.#environment, this.#syntax, report, this.#depth + 1).typed(body, locals);
      return { gives: type, fault: report.diagnostics.find(({ code }) => code === 'mixed-currencies')?.message };
    });
    if (!fault) return gives;
    const message = `with these values, ${ticked(call.name)} mixes two currencies: ${fault}`;
    return this.expect.refuse(call, 'mixed-currencies', message, howToConvert(currencies.find(Boolean) ?? ''));
  }

  #call(call: ExpressionOf<'call'>, args: Typed[], locals: Locals): Type {
    const { expect } = this;
    const { name } = call;
    const own = this.#environment.functions.get(name);
    if (!own && this.#syntax.unparsedNames.has(name)) return OPEN;
    if (!own && !isBuiltIn(name)) {
      const closest = nearest(name, [...this.#environment.functions.keys(), ...Object.keys(BUILT_INS)], true);
      const help = this.#environment.variables.has(name)
        ? 'it is a variable; to multiply, write `*`'
        : closest
          ? `the closest function is ${ticked(closest)}`
          : 'write one with `define name(value: number) = …`';
      const meant = withNameCorrected(this.#syntax.spanOf(call), 'first', name, closest);
      return expect.refuse(call, 'unknown-function', `no function is named ${ticked(name)}`, help, meant);
    }
    if (!own && formsOf(name as BuiltIn).item) {
      const isItem = args.length === 1 && locals.get(itemAskedAbout(call, this.#environment.functions) ?? '')?.isItem;
      const help = `use it in a rule of that block, as in \`${name}(line)\`, but not in the block's own \`where\` or \`order by\``;
      if (!isItem)
        return expect.refuse(call, 'not-an-item', `${ticked(name)} takes the name of the item of a \`for each\``, help);
    }
    const [least, most] = own ? [own.parameters.length, own.parameters.length] : arityOf(name as BuiltIn);
    if (args.length < least || args.length > most) {
      const help = howToCall(call, most, own ? undefined : (name as BuiltIn));
      const message = `${ticked(name)} takes ${arityInWords([least, most])}, but is given ${args.length}`;
      return expect.refuse(call, 'wrong-count', message, help);
    }
    if (!own) return this.#builtInCall(call, args);
    own.parameters.forEach((parameter, at) => {
      expect.toFill(args[at] as Typed, parameter.name, parameter.type);
    });
    return this.#resultOf(call, own, args);
  }
}

/** The help for a call with the wrong number of values. `builtIn` is undefined for a function of the rules. */
function howToCall({ name, args }: ExpressionOf<'call'>, most: number, builtIn: BuiltIn | undefined): string {
  if (builtIn && !formsOf(builtIn).values) return `give it one list, like \`${name}([a, b])\``;
  if (args.length > most) return 'remove the extra values';
  if (args[0]?.kind === 'each') return BRACKETED_FOR;
  if (!builtIn) return 'separate the values with commas';
  const [parameters] = BUILT_IN_HELP[builtIn];
  return `write \`${name}(${parameters})\`${parameters.endsWith('holidays') ? ', with `[]` if there are no holidays' : ''}`;
}

function arityInWords([least, most]: Arity): string {
  if (most === Infinity) return `at least ${counted(least, 'value')}`;
  return least === most ? counted(least, 'value') : `${least} ${most > least + 1 ? 'to' : 'or'} ${most} values`;
}
