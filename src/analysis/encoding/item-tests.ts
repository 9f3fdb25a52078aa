import { conjunctsOf, operands, partsOf, pathOf } from '../../kb/expressions.ts';
import type { CompiledKb, Expression, Type } from '../../kb/model.ts';
import { fieldNamed, isCompound } from '../../kb/types.ts';

type LocalTypes = ReadonlyMap<string, Type>;

/**
 * Whether a condition on the inputs tests each item by itself, as `all(line.amount > 0 for line in lines)` does. It then
 * still holds when an unseen item takes the place of a member.
 */
export function testsItemsSingly({ inputs, functions }: CompiledKb, condition: Expression): boolean {
  const isOwn = (name: string) => functions.some((formula) => formula.name === name);
  const typeOf = (path: Expression, locals: LocalTypes): Type | undefined => {
    if (path.kind === 'field') return fieldNamed(typeOf(path.of, locals), path.name)?.type;
    if (path.kind === 'local') return locals.get(path.name);
    return path.kind === 'variable' ? inputs.find(({ name }) => name === path.name)?.type : undefined;
  };
  const readsNoList = (part: Expression, locals: LocalTypes): boolean => {
    if (pathOf(part) ?? pathOf(part, 'local')) {
      const type = typeOf(part, locals);
      return !!type && !isCompound(type);
    }
    if (part.kind === 'each' || (part.kind === 'call' && isOwn(part.name))) return false;
    return partsOf(part).every((inner) => readsNoList(inner, locals));
  };
  const isSingle = (test: Expression, locals: LocalTypes): boolean => {
    const [each] = test.kind === 'call' && test.name === 'all' && !isOwn('all') ? operands(test) : [];
    if (each?.kind !== 'each') return readsNoList(test, locals);
    const list = typeOf(each.list, locals);
    if (list?.kind !== 'list' || each.order) return false;
    const inside = new Map(locals).set(each.item, list.item);
    return (
      (!each.where || readsNoList(each.where, inside)) &&
      conjunctsOf(each.value).every((part) => isSingle(part, inside))
    );
  };
  return isSingle(condition, new Map());
}
