/** Checks a call of a built-in function against the types that `kb/built-ins.ts` declares for it. */
import { type ItemForm, type ListForm, parameterAt, type ValuesForm } from '../../kb/built-in-forms.ts';
import { formsOf, isBuiltIn } from '../../kb/built-ins.ts';
import type { Type } from '../../kb/model.ts';
import { mayBe } from '../../kb/types.ts';
import type { Expectations, Typed } from './expectations.ts';
import { DATE, HINT, hint, OPEN, required, resolved, TEXT } from './types.ts';

/** Gives the type of the first value. */
function checkValues(form: ValuesForm, args: Typed[], expect: Expectations): Type {
  const moments: Typed[] = [];
  const ordered: Typed[] = [];
  for (const [at, arg] of args.entries()) {
    const { type } = parameterAt(form, at);
    if (type === 'ordered') ordered.push(arg);
    else if (type === 'moment') {
      if (expect.moment(arg) !== OPEN) moments.push(arg);
    } else if (type === 'text or list') {
      hint(arg.type, TEXT, HINT.nearlySure);
      if (!mayBe(resolved(arg.type), 'list')) expect.toBe(arg, TEXT);
    } else if (type !== 'any') expect.toBe(arg, type);
  }
  expect.alike(moments);
  const common = expect.ordered(ordered);
  return required(ordered[0] === args[0] ? common : resolved(args[0]?.type ?? OPEN));
}

/** Gives the type of the items. */
function checkList({ items }: ListForm, list: Typed, expect: Expectations): Type {
  if (items !== 'ignored' && typeof items.type === 'object') {
    expect.toBe(list, { kind: 'list', item: items.type });
    return items.type;
  }
  const item = expect.list(list);
  // The call says nothing about the items, so for an undeclared list any type will do.
  if (items === 'ignored') hint(item, TEXT, HINT.anyWillDo);
  else if (items.type === 'ordered') return expect.ordered([{ expression: list.expression, type: item }]);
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
