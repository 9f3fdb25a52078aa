/** Keeps a mistyped heading or key from becoming an assumption. */
import { hasAssumptions } from '../../engine/facts/assumed.ts';
import type { Field } from '../../kb/model.ts';
import { isNearly } from '../../kb/text.ts';
import { fieldsOf, itemOrSelf } from '../../kb/types.ts';

const MAX_NAME_LENGTH = 200;

/**
 * The path of a fact that would be assumed, or of what holds one, that this unknown name may have been meant for.
 * `given` are the paths that the other names stand for.
 */
export function nearlyAssumed(
  fields: readonly Field[],
  written: string,
  given: readonly string[],
  prefix = '',
): string | undefined {
  if (written.length > MAX_NAME_LENGTH) return undefined;
  const heads = [...written.matchAll(/[.:/[_ -]/g)].map(({ index }) => written.slice(0, index));
  for (const field of fields) {
    const path = prefix + field.name;
    if (!hasAssumptions([field]) || given.includes(path)) continue;
    const isNear = (text: string) => isNearly(text, field.name) || (!!field.label && isNearly(text, field.label));
    const inner = fieldsOf(itemOrSelf(field.type));
    const hasParts = given.some((other) => other.startsWith(`${path}.`) || other.startsWith(`${path}[`));
    const head = inner.length > 0 ? heads.find(isNear) : undefined;
    const [, position = '', rest = ''] = /^(\[\d+\])?[.:/_ -]*(.*)$/s.exec(written.slice(head?.length)) ?? [];
    // A bare `smoker` may well be meant for `applicant.smoker`, but not for a field of each item of a list.
    const isInside = field.type.kind === 'record' || (head !== undefined && !given.includes(path + position));
    const found = isInside && nearlyAssumed(inner, rest, given, `${path}${position}.`);
    if (found) return found;
    if (!hasParts && isNear(written)) return path;
  }
  return undefined;
}
