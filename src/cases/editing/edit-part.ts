import { isMap, isScalar, type YAMLMap } from 'yaml';
import { pathsNamed, pathText } from '../../data/values/names.ts';
import { valueAt } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { Json } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import type { YamlText } from './yaml-splice.ts';

type Steps = readonly (string | number)[];

export const leadsTo = (start: Steps, steps: Steps): boolean => start.every((step, at) => step === steps[at]);

export const fieldsIn = ({ type }: Field): Field[] => (type.kind === 'record' ? type.fields : []);

/** Writes what `wanted` holds at `steps` into the map that `find` leads to, and touches nothing beside it. */
export function setPart(
  item: YamlText,
  find: () => unknown,
  fields: readonly Field[],
  steps: Steps,
  wanted: unknown,
): void {
  const wantedAt = (way: Steps) => valueAt(wanted, [...way]) as Json | undefined;
  const map = find();
  const named = (isMap(map) ? map.items : []).flatMap(({ key }) =>
    pathsNamed(fields, String(key))
      .paths.slice(0, 1)
      .map((path) => ({ key: String(key), ...path })),
  );
  const [held] = named.filter((each) => leadsTo(each.steps, steps)).sort((a, b) => b.steps.length - a.steps.length);
  if (!held) {
    // Where the other fields are written as `who.income`, so is this one.
    const way = named.some((each) => each.steps[0] === steps[0]) ? steps : steps.slice(0, 1);
    item.set(find, pathText([...way]), wantedAt(way));
    return;
  }
  const inner = () => (find() as YAMLMap).get(held.key, true);
  const isWhole = held.steps.length === steps.length;
  if (!isWhole) item.unshare(inner());
  const node = inner();
  if (!isWhole && isMap(node))
    setPart(item, inner, fieldsIn(held.field), steps.slice(held.steps.length), wantedAt(held.steps));
  else if (!isWhole && isScalar(node) && /^\s*\{/.test(String(node.value))) {
    throw new HornbookError('this record is written inside a text; change it in the text of the file');
  } else item.set(find, held.key, wantedAt(held.steps));
}
