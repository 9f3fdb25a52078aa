/** Marks each comparison and each `order by` that has exact text in it, since the engine does not know the types. */
import { formsOf, isBuiltIn } from '../../kb/built-ins.ts';
import { holdsExactText } from '../../kb/exact-text.ts';
import { allParts, isOperation } from '../../kb/expressions.ts';
import type { Expression, ExpressionOf, Formula, SortKey, Type } from '../../kb/model.ts';
import { fieldsOf, isCompound, itemOrSelf } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';
import { groupBy } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import type { Report } from '../syntax/source-file.ts';
import type { ParsedProject } from './assemble.ts';
import { shown } from './expectations.ts';
import type { Types } from './type-check.ts';
import { OPEN, resolved } from './types.ts';

/** Just those parts of these types, which are of one kind, that are exact text in any of them. */
function exactPartsOf(given: readonly Type[]): Type | undefined {
  const types = given.map(resolved);
  if (types.some((type) => type.kind === 'text' && type.exact)) return { kind: 'text', exact: true };
  const items = types.flatMap((type) => (type.kind === 'list' ? type.item : []));
  const item = items.length > 0 && exactPartsOf(items);
  if (item) return { kind: 'list', item };
  if (!types.some(({ kind }) => kind === 'record')) return undefined;
  const fields = [...groupBy(types.flatMap(fieldsOf), ({ name }) => name)].flatMap(([name, alike]) => {
    const type = exactPartsOf(alike.map((field) => field.type));
    return type ? { name, type } : [];
  });
  return fields.length > 0 ? { kind: 'record', fields } : undefined;
}

const mayHoldExactText = (type: Type): boolean =>
  type.kind === 'text' ? !!type.exact : type.kind === 'open' || isCompound(type);

export function markExactText({ assembly, dependencies, syntax }: ParsedProject, types: Types, report: Report): void {
  const typeOf = (part: Expression): Type => resolved(types.expressions.get(part) ?? OPEN);

  /** The types of the values that this compares with each other. */
  const comparedBy = (part: Expression): Type[] => {
    if (isOperation(part, '=', '!=')) return part.args.some(({ kind }) => kind === 'none') ? [] : part.args.map(typeOf);
    if (isOperation(part, 'in')) return part.args.map((arg, at) => (at === 0 ? typeOf(arg) : itemOrSelf(typeOf(arg))));
    const isComparing =
      part.kind === 'call'
        ? !dependencies.functions.has(part.name) && isBuiltIn(part.name) && formsOf(part.name).forExactText
        : isOperation(part, 'subset');
    return isComparing && 'args' in part ? part.args.map((arg) => itemOrSelf(typeOf(arg))) : [];
  };

  const markKeys = (order: SortKey[] | undefined) => {
    for (const key of order ?? []) if (holdsExactText(typeOf(key.key))) key.exact = true;
  };

  const calls: ExpressionOf<'call'>[] = [];
  for (const block of assembly.blocks) markKeys(block.order);
  for (const part of types.expressions.keys()) {
    if (part.kind === 'each') markKeys(part.order);
    if (part.kind !== 'operation' && part.kind !== 'call') continue;
    const compared = comparedBy(part);
    const exact = compared.some(mayHoldExactText) && exactPartsOf(compared);
    if (exact) part.exact = exact;
    if (part.kind === 'call') calls.push(part);
  }

  const looselyCompared = new Map<Formula, Set<string>>();
  /** The parameters that a function compares without their letter case. */
  const comparedLooselyBy = (formula: Formula): Set<string> =>
    cached(looselyCompared, formula, () => {
      const tests = allParts([formula.body]).filter(
        (part) => !('exact' in part) && comparedBy(part).some((type) => itemOrSelf(type).kind === 'text'),
      );
      return new Set(allParts(tests).flatMap((part) => (part.kind === 'local' ? part.name : [])));
    });
  for (const { name, args } of calls) {
    const formula = dependencies.functions.get(name);
    for (const [at, arg] of args.entries()) {
      const parameter = formula?.parameters[at];
      if (!formula || !parameter || holdsExactText(parameter.type) || itemOrSelf(parameter.type).kind !== 'text')
        continue;
      if (!exactPartsOf([typeOf(arg)]) || !comparedLooselyBy(formula).has(parameter.name)) continue;
      const message = `${shown(arg)} is exact text, but ${ticked(name)} compares it without minding letter case`;
      const help = `declare its parameter ${ticked(parameter.name)} with \`exact text\``;
      report.warn({ code: 'case-ignored', message, help, span: syntax.spanOf(arg) });
    }
  }
}
