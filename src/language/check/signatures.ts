/** Checks a call of a built-in function against the types that `kb/built-ins.ts` declares for it. */
import { type ItemForm, type ListForm, parameterAt, type ValuesForm } from '../../kb/built-in-forms.ts';
import { formsOf, isBuiltIn } from '../../kb/built-ins.ts';
import { attempt } from '../../kb/errors.ts';
import type { Expression, Type } from '../../kb/model.ts';
import { isCompound, mayBe } from '../../kb/types.ts';
import type { ValueType } from '../../kb/value-types.ts';
import { constantOf } from '../../kb/values.ts';
import { type Expectations, shown, type Typed } from './expectations.ts';
import { DATE, HINT, hint, kindInWords, NUMBER, OPEN, required, resolved, TEXT } from './types.ts';

/** Refuses a zone, pattern or position that is written out and could only ever fail. */
function checkWritten(expression: Expression, parameter: ValueType, expect: Expectations): void {
  if (expression.kind === 'if')
    for (const branch of [expression.yes, expression.no]) checkWritten(branch, parameter, expect);
  const value = constantOf(expression) ?? null;
  if (value === null) return;
  attempt(
    () => parameter.check(value),
    (reason) => expect.refuse(expression, 'bad-value', reason),
  );
}

function checkSingle({ expression, type }: Typed, expect: Expectations): void {
  hint(type, NUMBER, HINT.anyWillDo);
  if (!isCompound(resolved(type))) return;
  const message = `${shown(expression)} is ${kindInWords(resolved(type))}, but a single value is needed here`;
  expect.refuse(expression, 'wrong-type', message, 'take one of its fields, or make one text of a list with `join`');
}

/** The type of a list, with whatever is known of its items. For an undeclared list any items will do. */
function checkAnyList(list: Typed, expect: Expectations): Type {
  const item = expect.list(list);
  hint(item, TEXT, HINT.anyWillDo);
  return { kind: 'list', item };
}

/** Gives the type of the first value. */
function checkValues(form: ValuesForm, args: Typed[], expect: Expectations): Type {
  const moments: Typed[] = [];
  const ordered: Typed[] = [];
  for (const [at, arg] of args.entries()) {
    const parameter = parameterAt(form, at);
    const { type } = parameter;
    if (type === 'ordered') ordered.push(arg);
    else if (type === 'list') checkAnyList(arg, expect);
    else if (type === 'single') checkSingle(arg, expect);
    else if (type === 'moment') {
      if (expect.moment(arg) !== OPEN) moments.push(arg);
    } else if (type === 'text or list') {
      hint(arg.type, TEXT, HINT.nearlySure);
      if (!mayBe(resolved(arg.type), 'list')) expect.toBe(arg, TEXT);
    } else if (type !== 'any' && expect.toBe(arg, type) && parameter.isNarrow)
      checkWritten(arg.expression, parameter, expect);
  }
  expect.alike(moments);
  const common = expect.ordered(ordered);
  return required(ordered[0] === args[0] ? common : resolved(args[0]?.type ?? OPEN));
}

function checkInnerLists({ expression }: Typed, item: Type, expect: Expectations): Type {
  if (mayBe(resolved(item), 'list')) return checkAnyList({ expression, type: item }, expect);
  const message = `${shown(expression)} is ${kindInWords({ kind: 'list', item: resolved(item) })}, but a list of lists is needed here`;
  return expect.refuse(expression, 'wrong-type', message, 'gather lists, as in `order.lines for order in orders`');
}

/** Gives the type of the items. */
function checkList({ items, comparesItems }: ListForm, list: Typed, expect: Expectations): Type {
  if (items !== 'ignored' && typeof items.type === 'object') {
    expect.toBe(list, { kind: 'list', item: items.type });
    return items.type;
  }
  const item = expect.list(list);
  // The call says nothing about the items, so for an undeclared list any type will do.
  if (items === 'ignored') hint(item, TEXT, HINT.anyWillDo);
  else if (items.type === 'ordered') return expect.ordered([{ expression: list.expression, type: item }]);
  else if (items.type === 'list') return checkInnerLists(list, item, expect);
  else if (comparesItems) hint(item, TEXT, HINT.anyWillDo);
  return item;
}

/** Reports the values that do not fit, and gives the type of the result. */
export function checkBuiltInCall(form: ValuesForm | ListForm | ItemForm, args: Typed[], expect: Expectations): Type {
  const first = args[0] as Typed;
  const type =
    form.kind === 'values'
      ? checkValues(form, args, expect)
      : form.kind === 'list'
        ? checkList(form, first, expect)
        : first.type;
  return typeof form.gives === 'function' ? form.gives(type) : form.gives.type;
}

/** The type that completion should offer first for the value at this position of a call. */
export function likelyArgumentType(name: string, at: number): Type {
  const { values, list } = isBuiltIn(name) ? formsOf(name) : {};
  const declared = values ? parameterAt(values, at) : list?.items;
  const type = typeof declared === 'object' ? declared.type : OPEN;
  const likely = typeof type === 'object' ? type : type === 'moment' ? DATE : OPEN;
  return list && !values ? { kind: 'list', item: likely } : likely;
}
