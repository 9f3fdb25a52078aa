/** Questions about the rules of a model that has been translated. */
import { attempt } from '../../kb/errors.ts';
import { allParts, concludedBy, expressionsOf, isOperation, operands, partsOf } from '../../kb/expressions.ts';
import type { Expression, Formula, Rule } from '../../kb/model.ts';
import { divide, isNum, printsExactly } from '../../kb/numbers.ts';
import { constantOf } from '../../kb/values.ts';

interface Translated {
  rules: readonly Rule[];
  functions: readonly Formula[];
}

const itemsOf = (part: Expression): Expression[] => (part.kind === 'list' ? part.items : [part]);

/** The paths that the model compares with null, such as `loan.parts[].rate`. */
export function testedForNull({ rules }: Translated): Set<string> {
  const found = new Set<string>();
  function visit(part: Expression, items: ReadonlyMap<string, string | undefined>): void {
    const pathOf = (each: Expression): string | undefined => {
      if (each.kind === 'variable' || each.kind === 'local')
        return each.kind === 'local' ? items.get(each.name) : each.name;
      const owner = each.kind === 'field' && pathOf(each.of);
      return owner ? `${owner}.${each.name}` : undefined;
    };
    if (isOperation(part, '=', '!=', 'in') && part.args.flatMap(itemsOf).some(({ kind }) => kind === 'none'))
      for (const path of part.args.flatMap((arg) => pathOf(arg) ?? [])) found.add(path);
    const list = part.kind === 'each' && pathOf(part.list);
    const within = part.kind === 'each' ? new Map(items).set(part.item, list ? `${list}[]` : undefined) : items;
    for (const inner of partsOf(part)) visit(inner, within);
  }
  for (const root of rules.flatMap(expressionsOf)) visit(root, new Map());
  return found;
}

/** The variables whose rules, or the functions that they call, contain an expression that passes `isWanted`. */
export function variablesWith({ rules, functions }: Translated, isWanted: (part: Expression) => boolean): string[] {
  const callable = new Set<string>();
  const has = (root: Expression) =>
    allParts([root]).some((part) => isWanted(part) || (part.kind === 'call' && callable.has(part.name)));
  for (const { name, body } of functions) if (has(body)) callable.add(name);
  return rules.flatMap((rule) => (expressionsOf(rule).some(has) ? concludedBy([rule]) : []));
}

/** Whether it has no result for some values, as a division has none for zero. */
export function canFail(part: Expression): boolean {
  if (part.kind !== 'operation' && part.kind !== 'call') return false;
  const [, second] = operands(part);
  const written = second?.kind === 'number' ? Number(second.value) : undefined;
  const name = part.kind === 'call' ? part.name : part.op;
  if (name === '/' || name === 'mod') return !written;
  if (name === '^') return !(Number.isInteger(written) && (written as number) >= 0);
  return name === 'date' || (/^round(_even)?$/.test(name) && written === undefined);
}

/** Whether it is a division whose digits may never end. */
export function mayNotTerminate(part: Expression): boolean {
  if (!isOperation(part, '/')) return false;
  const divisor = constantOf(operands(part)[1]);
  const recurs = () => !isNum(divisor) || !printsExactly(divide(1, divisor));
  return attempt(recurs, () => false);
}
