/** Finds the items of a long list that a test or a calculation turns on, so that they are shown and not cut off. */
import { local, operation } from '../../kb/build-expressions.ts';
import { allParts, isOperation, operands, pathOf } from '../../kb/expressions.ts';
import type { Expression, ExpressionOf } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { differingFirst } from '../../util/collections.ts';
import { localsReadBy } from '../evaluation/repeats.ts';

/** No rule can use this name. */
const ITEM = '`';

/** What makes an item count in a function of a list, given its value. */
function countsIn(summary: ExpressionOf<'call'>, value: Expression): Expression | undefined {
  const { name } = summary;
  if (name === 'min' || name === 'max') return operation('=', value, summary);
  if (name === 'sum') return operation('!=', value, { kind: 'number', value: '0' });
  return name === 'any' ? value : name === 'all' ? operation('not', value) : undefined;
}

/** A list that says of each item of `list` whether `whole` turns on it. `items` are those of the blocks around. */
export function tellingItems(list: Expression, whole: Expression, items: string[]): Expression | undefined {
  const text = printExpression(list);
  const isList = (part: Expression) => printExpression(part) === text;
  const forEach = (value: Expression | undefined, item = ITEM): Expression | undefined =>
    value && { kind: 'each', item, list, value };
  for (const part of allParts([whole])) {
    // Inside another loop, it has no one value.
    if (localsReadBy(part).some((read) => !items.includes(pathOf(read, 'local')?.[0] as string))) continue;
    if (isOperation(part, 'in', 'subset')) {
      const [left, right] = operands(part);
      if (part.op === 'in' && isList(right)) return forEach({ ...part, op: '=', args: [local(ITEM), left] });
      if (part.op === 'subset' && isList(left))
        return forEach(operation('not', { ...part, op: 'in', args: [local(ITEM), right] }));
    }
    const [only, second] = part.kind === 'call' ? part.args : [];
    if (part.kind !== 'call' || !only || second) continue;
    if (isList(only)) return forEach(countsIn(part, local(ITEM)));
    if (only.kind === 'each' && isList(only.list)) {
      const tests = [only.where ?? [], countsIn(part, only.value) ?? []].flat();
      return forEach(tests[1] ? operation('and', ...tests) : tests[0], only.item);
    }
  }
  return undefined;
}

/** The places of the items to show, by what `tellingItems` gave. One that is unknown or has failed is always among them. */
export function tellingFirst(marks: readonly RuntimeValue[], most: number): number[] {
  const places = [...marks.keys()];
  const telling = differingFirst(
    places.filter((at) => marks[at] !== false),
    (at) => marks[at] === true,
  );
  return [...new Set([...telling, ...places])].slice(0, most);
}
