/** The shapes that an entry of `BUILT_INS` can have, and the functions that build one. */
import type { Calculation, CalculationCost } from './calculations.ts';
import { attempt } from './errors.ts';
import type { Type } from './model.ts';
import type { ValueType } from './value-types.ts';
import { type Failure, type Gap, isGap, mergeAll, mergeGaps, type RuntimeValue } from './values.ts';

/** The type of the result. A function works it out from the first value's type, or from the type of a list's items. */
type Gives<T = unknown> = ValueType<T, Type> | ((type: Type) => Type);

/** A function of single values, such as `round(x, 2)`. */
export interface ValuesForm extends Calculation {
  kind: 'values';
  takes: ValueType[];
  /** The last parameter may be given any number of times. */
  repeats?: true;
  gives: Gives;
  /** The call in English, given each of its values in English. */
  phrase(...values: string[]): string;
  /** The same after a `not`, for a test that has words for that. */
  denial?(...values: string[]): string;
}

/** A function of one list, which may be written as a loop: `sum(bag.weight for bag in bags where bag.checked)`. */
export interface ListForm {
  kind: 'list';
  /** `ignored` is for a function that never looks at the items, so that no fact is asked for on their account. */
  items: ValueType<unknown, Type | 'ordered' | 'list' | 'any'> | 'ignored';
  gives: Gives;
  /** It calculates with every item: none of them may be none, and long numbers among them cost steps. */
  needsEveryItem?: true;
  /** It compares the items whole, so it reads all that is inside them. */
  comparesItems?: true;
  summarise(members: readonly ListMember[], fail: (reason: string) => Failure): RuntimeValue;
  /** Takes one more member into the summary of those before it. With this, a summary of `before(…)` takes one pass. */
  extend?(soFar: RuntimeValue, member: ListMember, fail: (reason: string) => Failure): RuntimeValue;
  phrase(list: string): string;
  /** Replace `phrase` for a loop that tests each item, as it stands and after a `not`. */
  loopWords?: [holds: string, denied: string];
}

/** A function of the item of a `for each`, such as `position(line)`. The engine and the solver each work it out. */
export interface ItemForm {
  kind: 'item';
  gives: Gives;
  phrase(item: string): string;
}

/** An item that is in a list, or that may be, since its `where` is not settled. */
export interface ListMember {
  kept: true | Gap;
  value: RuntimeValue;
}

/** What keeps it from being known which of these members are in the list. */
export const unsettled = (members: readonly ListMember[]): Gap | undefined =>
  mergeAll(members.map(({ kept }) => (kept === true ? undefined : kept)));

export const parameterAt = ({ takes }: Pick<ValuesForm, 'takes'>, at: number): ValueType =>
  takes[Math.min(at, takes.length - 1)] as ValueType;

/** Unknown, failed and none values are dealt with before `calculate`, which gets values of the types in `takes`. */
export function ofValues<Args extends unknown[], Result extends RuntimeValue>(
  form: CalculationCost & {
    takes: { [At in keyof Args]: ValueType<Args[At]> };
    repeats?: true;
    gives: Gives<Result>;
    calculate: NoInfer<(...values: Args) => Result>;
    phrase: NoInfer<(...values: { [At in keyof Args]: string }) => string>;
    denial?: ValuesForm['denial'];
  },
): { values: ValuesForm } {
  const calculate = (...values: RuntimeValue[]) =>
    form.calculate(...(values.map((value, at) => parameterAt(form, at).check(value)) as Args));
  const takesList = form.takes.some(({ type }) => typeof type === 'object' && type.kind === 'list');
  return { values: { ...form, kind: 'values', calculate, ...(takesList && { needsEveryItem: true }) } };
}

/** For a function that may have an answer while some items are unknown. `summarise` deals with those itself. */
export const ofList = (form: Omit<ListForm, 'kind'>): { list: ListForm } => ({ list: { ...form, kind: 'list' } });

/** For a function that needs every item of its list. `calculate` gets them once they are all known. */
export const ofEveryItem = <Item>(
  form: Pick<ListForm, 'gives' | 'phrase'> & {
    items: ValueType<Item, Type | 'ordered' | 'list' | 'any'>;
    calculate: (items: Item[]) => RuntimeValue;
  },
) =>
  ofList({
    ...form,
    needsEveryItem: true,
    summarise(members, fail) {
      const values = members.map(({ value }) => value);
      if (members.some(({ kept, value }) => kept !== true || isGap(value)))
        return mergeGaps(unsettled(members), mergeAll(values.filter(isGap))) as Gap;
      if (values.includes(null)) return fail('an item is none');
      return attempt(() => form.calculate(values.map(form.items.check)), fail);
    },
  });

/** For a function whose summary can stand for the items behind it, as a sum can. A summary of none stands for no items. */
export function running({ list }: { list: ListForm }): { list: ListForm } {
  const extend: ListForm['extend'] = (soFar, member, fail) =>
    list.summarise(soFar === null ? [member] : [{ kept: true, value: soFar }, member], fail);
  return { list: { ...list, extend } };
}

export const ofItem = (form: Omit<ItemForm, 'kind'>): { item: ItemForm } => ({ item: { ...form, kind: 'item' } });

/** For a function that compares texts. `exact` is the type of what it compares, if that is or holds exact text. */
export const comparing = <Forms>(formsFor: (exact?: Type) => Forms) => ({ ...formsFor(), forExactText: formsFor });
