import { isMap, isScalar, type YAMLMap } from 'yaml';
import { pathsNamed, pathText } from '../../data/values/names.ts';
import { valueAt } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { Json } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import { fieldsOf } from '../../kb/types.ts';
import { startsWith } from '../../util/collections.ts';
import type { YamlText } from './yaml-splice.ts';

type Steps = readonly (string | number)[];

/** Writes what `wanted` holds at `steps` into the map that `find` leads to, and touches nothing beside it. */
export function setPart(
  item: YamlText,
  find: () => unknown,
  fields: readonly Field[],
  steps: Steps,
  wanted: unknown,
): void {
  const wantedAt = (path: Steps) => valueAt(wanted, [...path]) as Json | undefined;
  const map = find();
  const named = (isMap(map) ? map.items : []).flatMap(({ key }) =>
    pathsNamed(fields, String(key))
      .paths.slice(0, 1)
      .map((found) => ({ key: String(key), ...found })),
  );
  const [nearest] = named
    .filter((each) => startsWith(steps, each.steps))
    .sort((a, b) => b.steps.length - a.steps.length);
  if (!nearest) {
    // Where the other fields are written as `who.income`, so is this one.
    const path = named.some((each) => each.steps[0] === steps[0]) ? steps : steps.slice(0, 1);
    item.set(find, pathText([...path]), wantedAt(path));
    return;
  }
  const inner = () => (find() as YAMLMap).get(nearest.key, true);
  const isWhole = nearest.steps.length === steps.length;
  if (!isWhole) item.unshare(inner());
  const node = inner();
  if (!isWhole && isMap(node))
    setPart(item, inner, fieldsOf(nearest.field.type), steps.slice(nearest.steps.length), wantedAt(nearest.steps));
  else if (!isWhole && isScalar(node) && /^\s*\{/.test(String(node.value))) {
    throw new HornbookError('this record is written inside a text; change it in the text of the file');
  } else item.set(find, nearest.key, wantedAt(nearest.steps));
}
