/** Works out which values are money, percentages, years and so on. An export holds the types of names only. */
import { type ShownType, typeToShow, YEAR } from '../../kb/amounts.ts';
import { formOf } from '../../kb/built-ins.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import {
  commonMark,
  inCurrencyOf,
  keepsMark,
  markOf,
  markOfProduct,
  numberLike,
  productsConcluded,
} from '../../kb/marks.ts';
import type { CompiledKb, Expression, ExpressionOf, Field, Formula, NumberMark, Type } from '../../kb/model.ts';
import { ownNameOf } from '../../kb/text.ts';
import { fieldNamed, itemOrSelf } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';
import { groupBy } from '../../util/collections.ts';

export type LocalTypes = ReadonlyMap<string, Type | undefined>;

const NO_LOCALS: LocalTypes = new Map();

const MAX_CALLS_FOLLOWED = 20;

const styleOf = (type: Type): ShownType => itemOrSelf(type);

/** The type to show any of these by: the money, percentage, year or code among them, or the unit that they share. */
export function commonType(types: (Type | undefined)[]): Type | undefined {
  const mark = types.reduce<NumberMark | undefined>(
    (soFar, type) => soFar && commonMark(soFar, markOf(type && itemOrSelf(type))),
    {},
  );
  if (!mark) return undefined;
  if (!mark.unit) {
    const known = types.filter((type): type is Type => !!type && itemOrSelf(type).kind !== 'open');
    const measures = new Set(known.map((type) => styleOf(type).measure));
    return known.find((type) => styleOf(type).bareDigits) ?? (measures.size > 1 ? undefined : known[0]);
  }
  const number: Type = { kind: 'number', ...mark };
  return types.every((type) => !type || type.kind === 'list') ? { kind: 'list', item: number } : number;
}

export class ShownTypes {
  readonly #named: Map<string, ShownType | Field>;
  readonly #functions: Map<string, Formula>;
  /** By the field's own name, for an item that is reached through a variable, whose type does not list them. */
  readonly #concluded = new Map<string, Type | undefined>();
  /** The currency that each product is converted into. */
  readonly #converted = new Map<Expression, string>();
  readonly #results = new Map<string, Type | undefined>();
  #depth = 0;

  constructor(kb: CompiledKb) {
    this.#named = new Map(
      [...withItemFields(kb), ...kb.variables.filter(({ list }) => list)].map((field) => [field.name, field]),
    );
    this.#functions = new Map(kb.functions.map((formula) => [formula.name, formula]));
    for (const [name, fields] of groupBy(
      kb.variables.filter(({ list }) => list),
      ownNameOf,
    )) {
      const marks = new Set(fields.map(({ type }) => JSON.stringify(markOf(type))));
      if (marks.size === 1) this.#concluded.set(name, typeToShow(fields[0] as Field));
    }
    for (const { variable, value } of kb.rules.flatMap(({ conclusions }) => conclusions)) {
      const type = this.ofVariable(variable) ?? { kind: 'open' };
      // What is worked out from a year or a code is one too, whatever it is called.
      const { bareDigits } = styleOf((styleOf(type).bareDigits === 0 && this.of(value, NO_LOCALS)) || type);
      if (bareDigits && type.kind === 'number' && !styleOf(type).measure)
        this.#named.set(variable, { ...type, bareDigits });
      const { currency } = markOf(itemOrSelf(type));
      if (currency) for (const part of productsConcluded(value, this.#functions)) this.#converted.set(part, currency);
    }
  }

  ofVariable(name: string): Type | undefined {
    const field = this.#named.get(name);
    return field && typeToShow(field);
  }

  /** The locals inside a `for` or a `for each`. */
  within({ item, list }: { item: string; list: Expression }, locals: LocalTypes): LocalTypes {
    const type = this.of(list, locals);
    return new Map(locals).set(item, type && itemOrSelf(type));
  }

  /** Undefined for a value that is shown in the same way whatever its type. */
  of(expression: Expression, locals: LocalTypes): Type | undefined {
    const typeOf = (part: Expression) => this.of(part, locals);
    const listOf = (item: Type | undefined): Type | undefined => item && { kind: 'list', item };
    switch (expression.kind) {
      case 'number':
        return expression.percent && { kind: 'number', unit: 'percent' };
      case 'variable':
        return this.ofVariable(expression.name);
      case 'local':
        return locals.get(expression.name);
      case 'field': {
        const field = fieldNamed(typeOf(expression.of), expression.name);
        return field ? typeToShow(field) : this.#concluded.get(expression.name);
      }
      case 'list':
        return listOf(commonType(expression.items.map(typeOf)));
      case 'record':
        return {
          kind: 'record',
          fields: expression.fields.map(({ name, value }) => ({ name, type: typeOf(value) ?? { kind: 'open' } })),
        };
      case 'if':
        return commonType([typeOf(expression.yes), typeOf(expression.no)]);
      case 'each':
        return listOf(this.of(expression.value, this.within(expression, locals)));
      case 'call':
        return this.#ofCall(expression, expression.args.map(typeOf));
      case 'operation': {
        const { op, args } = expression;
        if (op === '+' || op === '-' || op === 'negate') return commonType(args.map(typeOf));
        if (op !== '*' && op !== '/') return undefined;
        const mark = markOfProduct(expression, typeOf);
        const currency = mark.unit === 'money' && this.#converted.get(expression);
        return { kind: 'number', ...mark, ...(currency && { currency }) };
      }
      default:
        return undefined;
    }
  }

  #ofCall(call: ExpressionOf<'call'>, args: (Type | undefined)[]): ShownType | undefined {
    const own = this.#functions.get(call.name);
    if (own) return this.#resultOf(own, args);
    if (call.name === 'year') return YEAR;
    const form = formOf(call);
    const first = form.kind === 'values' && form.repeats ? commonType(args) : args[0];
    if (!first) return undefined;
    if (keepsMark(call.name)) return { ...numberLike(itemOrSelf(first)), measure: styleOf(first).measure };
    return typeof form.gives === 'function' ? form.gives(form.kind === 'list' ? itemOrSelf(first) : first) : undefined;
  }

  /** A parameter that is plain `money` has the currency of the value that it is given. */
  #resultOf({ name, title, parameters, body }: Formula, args: (Type | undefined)[]): Type | undefined {
    const types = parameters.map((parameter, at) => inCurrencyOf(typeToShow(parameter), args[at]));
    const key = [name, ...types.map((type) => markOf(itemOrSelf(type)).currency)].join('\n');
    if (this.#depth > MAX_CALLS_FOLLOWED) return undefined;
    return cached(this.#results, key, () => {
      this.#depth++;
      const type = this.of(body, new Map(parameters.map((parameter, at) => [parameter.name, types[at]])));
      this.#depth--;
      return type && !styleOf(type).bareDigits ? typeToShow({ name, ...(title && { label: title }), type }) : type;
    });
  }
}
