import { call, joined, NONE, operation } from '../../kb/build-expressions.ts';
import type { Expression, Type } from '../../kb/model.ts';
import { printExpression, printText } from '../../kb/print.ts';
import { isCompound } from '../../kb/types.ts';
import { kindInWords } from '../../language/check/types.ts';
import { cached } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import { NotCarried } from '../importing/imported.ts';
import { allows, isWithin, limitedTo } from './allowed-values.ts';
import type { Feel } from './feel.ts';
import { excerpt, withoutStrings } from './feel-syntax.ts';
import {
  asList,
  assumeNotNull,
  booleanValue,
  type FeelValue,
  fieldOf,
  ifThenElse,
  isNull,
  NULL,
  onlyItem,
} from './feel-values.ts';
import { ANY, type DeclaredType, withAllowed } from './item-definitions.ts';

/** No value that the expression can have conforms to the type. */
class TypeMismatch extends Error {}

interface ConversionListener {
  /** `value` has no type yet, and should have this one. */
  onUntyped(value: Expression, declared: DeclaredType): void;
  /** A type that is defined nowhere in the file, and so cannot be checked. */
  onUnknownType(name: string): void;
  note(message: string): void;
}

/** Converts values to their declared types as DMN does: a value that does not conform, and cannot be converted, is null. */
export class Conversions {
  readonly #feel: Feel;
  readonly #listener: ConversionListener;
  /** A cache, since each row of a table is checked against the same allowed values. */
  readonly #limits = new Map<string, Type | undefined>();

  constructor(feel: Feel, listener: ConversionListener) {
    this.#feel = feel;
    this.#listener = listener;
  }

  /**
   * Returns the value itself if it always conforms. One that never can is a mistake in the model, on which engines
   * differ, so it is not carried over. `what` names the value in messages.
   */
  converted(value: FeelValue, declared: DeclaredType, what: string): FeelValue {
    const forms: [FeelValue, DeclaredType, (conforming: FeelValue) => FeelValue][] = [
      [value, declared, (same) => same],
    ];
    if (declared.kind === 'list') forms.push([value, declared.item, asList]);
    if (value.type?.kind === 'list') forms.push([onlyItem(value), declared, (same) => same]);
    const mismatches: string[] = [];
    for (const [form, wanted, finish] of forms) {
      try {
        const conditions = this.#conditions(form, wanted);
        if (form !== value && value.expression.kind !== 'list')
          this.#listener.note(
            `${what} is declared as a single value, so it has none unless its list has just one item`,
          );
        if (conditions.length === 0) return finish(form);
        this.#listener.note(`${what} has no value where it comes to one that the model does not allow for it`);
        return finish(ifThenElse(booleanValue(joined('and', conditions)), form, NULL));
      } catch (error) {
        if (!(error instanceof TypeMismatch)) throw error;
        mismatches.push(error.message);
      }
    }
    throw new NotCarried(`${what} ${mismatches[0]}; correct the model’s type or its logic`);
  }

  /** The conditions under which a column's input is among the values that the column allows. */
  admitted(subject: FeelValue, allowed: readonly string[]): Expression[] {
    try {
      return this.#conditions(subject, { ...ANY, allowed: [...allowed] });
    } catch (error) {
      if (!(error instanceof TypeMismatch)) throw error;
      throw new NotCarried(`its column ${excerpt(printExpression(subject.expression))} ${error.message}`);
    }
  }

  /** The conditions under which a value conforms. Throws a `TypeMismatch` if it never can. A null always conforms. */
  #conditions(whole: FeelValue, declared: DeclaredType): Expression[] {
    if (whole.expression === NONE) return [];
    if (!whole.type || whole.type.kind === 'open') {
      this.#listener.onUntyped(whole.expression, declared);
      return [];
    }
    const value = assumeNotNull(whole);
    const conditions = [
      ...this.#ofKind(value, whole.type, declared),
      ...declared.allowed.flatMap((tests) => this.#ofAllowed(value, tests)),
    ];
    return conditions.length > 0 && whole.type.optional
      ? [operation('or', isNull(whole), joined('and', conditions))]
      : conditions;
  }

  #ofKind(value: FeelValue, type: Type, declared: DeclaredType): Expression[] {
    if (declared.kind === 'unknown') this.#listener.onUnknownType(declared.name);
    if (declared.kind === 'unknown' || declared.kind === 'any') return [];
    if (declared.kind === 'plain' && declared.type.kind === type.kind) return [];
    if (declared.kind === 'list' && type.kind === 'list') return this.#ofItems(value, declared.item);
    if (declared.kind !== 'record' || type.kind !== 'record')
      throw new TypeMismatch(`has ${kindInWords(type)} where the model declares ${ticked(declared.name)}`);
    return declared.fields().flatMap(([name, field]) => {
      if (type.fields.some((each) => each.name === name)) return this.#conditions(fieldOf(value, name), field);
      throw new TypeMismatch(`lacks the ${ticked(name)} that the model declares in ${ticked(declared.name)}`);
    });
  }

  #ofItems(list: FeelValue, declared: DeclaredType): Expression[] {
    let conditions: Expression[] = [];
    const each = this.#feel.loop('item', list, new Map(), (item) => {
      conditions = this.#conditions(item, declared);
      return { value: booleanValue(joined('and', conditions)) };
    });
    return conditions.length > 0 ? [call('all', each.expression)] : [];
  }

  #ofAllowed(value: FeelValue, tests: string): Expression[] {
    const type = value.type as Type;
    // Only a test that names `?` can be about a list as a whole.
    if (type.kind === 'list' && !withoutStrings(tests).includes('?'))
      return this.#ofItems(value, withAllowed(ANY, tests));
    const limits = this.#limitsIn(tests, type);
    if (limits && isWithin(type, limits)) return [];
    if (!limits || (type.kind !== 'text' && type.kind !== 'number') || !type.choices)
      return this.#feel.tests(tests, value, new Map());
    const { kind, choices } = type;
    const items = choices
      .filter((choice) => allows(limits, choice))
      .map((choice): Expression => ({ kind, value: choice }));
    if (items.length > 0) return [operation('in', value.expression, { kind: 'list', items })];
    const [first = ''] = choices;
    throw new TypeMismatch(
      `has ${kind === 'text' ? printText(first) : first} where the model allows only ${excerpt(tests)}`,
    );
  }

  #limitsIn(tests: string, type: Type): Type | undefined {
    if (isCompound(type)) return undefined;
    const bare = { kind: type.kind, ...('whole' in type && { whole: type.whole }) } as Type;
    return cached(this.#limits, `${JSON.stringify(bare)} ${tests}`, () => limitedTo(bare, tests, this.#feel));
  }
}
