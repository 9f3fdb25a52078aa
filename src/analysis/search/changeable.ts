/** Reads the names of the facts that a plan may change. */
import { closestHint, pathsNamed } from '../../data/values/names.ts';
import { isInsideNone, valueAt } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import type { JsonObject } from '../../kb/json.ts';
import { type CompiledKb, type Field, TODAY } from '../../kb/model.ts';
import { labelOf, sameText } from '../../kb/text.ts';
import { fieldsOf, itemOrSelf } from '../../kb/types.ts';
import { ticked } from '../../util/wording.ts';
import type { PathSteps } from '../examples/fact-parts.ts';

export interface Changeable {
  /** A field of every item of a list is written like `lines[].receipt`. */
  path: string;
  label: string;
  name: string;
}

/** Each input, and each field of a record or of a list's items. A list, or a record that may be none, is also offered whole. */
export const changeableFacts = (fields: readonly Field[], path = '', owner = ''): Changeable[] =>
  fields.flatMap((field) => {
    const { name, type } = field;
    const own = { path: path + name, label: owner + labelOf(field), name };
    const inner = changeableFacts(
      fieldsOf(itemOrSelf(type)),
      `${own.path}${type.kind === 'list' ? '[]' : ''}.`,
      `${own.label}: `,
    );
    return own.path === TODAY || (type.kind === 'record' && !type.optional) ? inner : [own, ...inner];
  });

function refuseAbsent({ inputs }: CompiledKb, facts: JsonObject, name: string, steps: PathSteps): PathSteps {
  const isAbsentItem = steps.some(
    (step, at) => typeof step === 'number' && valueAt(facts, steps.slice(0, at + 1)) === undefined,
  );
  if (!isAbsentItem && !isInsideNone(inputs, facts, steps)) return steps;
  throw new HornbookError(
    `${ticked(name)} cannot be changed: the facts have no such thing; name ${ticked(String(steps[0]))} to have it added`,
  );
}

function pathOfChange(kb: CompiledKb, name: string): PathSteps {
  if (name === TODAY) return [TODAY];
  const [path, rival] = pathsNamed(kb.inputs, name).paths;
  if (path && !rival) return path.steps;
  if (rival) throw new HornbookError(`${ticked(name)} can mean more than one input; write the exact name`);
  if (pathsNamed(withItemFields(kb), name).paths.length > 0) {
    throw new HornbookError(
      `${ticked(name)} cannot be changed: it is concluded by the rules; name the inputs that it rests on`,
    );
  }
  const field = changeableFacts(kb.inputs).find(
    (each) => each.path.includes('[]') && sameText(each.name, name.split('.').at(-1) ?? ''),
  );
  const hint = field ? `; for that field of every item, write ${ticked(field.path)}` : closestHint(kb.inputs, name);
  throw new HornbookError(`${ticked(name)} cannot be changed: it is not an input${hint}`);
}

/** Where a name or a path leads in these facts. With `[]` it leads into every item that they have. */
export function pathsToChange(kb: CompiledKb, facts: JsonObject, name: string): PathSteps[] {
  if (!name.includes('[]') || kb.inputs.some((input) => input.name === name))
    return [refuseAbsent(kb, facts, name, pathOfChange(kb, name))];
  const isEvery = Array.from(name.matchAll(/\[(\d*)\]/g), ([, position]) => position === '');
  const paths = pathOfChange(kb, name.replaceAll('[]', '[1]')).reduce<PathSteps[]>(
    (owners, step) => {
      if (typeof step !== 'number' || !isEvery.shift()) return owners.map((owner) => [...owner, step]);
      return owners.flatMap((owner) => {
        const items = valueAt(facts, owner);
        return Array.isArray(items) ? items.map((_, at) => [...owner, at]) : [];
      });
    },
    [[]],
  );
  return paths.filter((steps) => !isInsideNone(kb.inputs, facts, steps));
}
