import { closestHint, pathsNamed } from '../../data/values/names.ts';
import type { FactPath } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { Field } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { listed, ticked } from '../../util/wording.ts';

const FILLERS = new Set(
  'a an and are as at be by did do does for from had has have he her his how i if in is it its me my of on or our s she that the their they this to was we were what when whether which who will with you your'.split(
    ' ',
  ),
);

/** The stems of a text's words, without stop words. */
export const stemsOf = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter((word) => !FILLERS.has(word))
    .map((word) => word.replace(/(?<=\p{L}{3})(ing|ed|es|e|s)$/u, ''));

/** A fact that is asked for. Its wording decides what some answers mean. */
export type AskedFact = Pick<Field, 'type'> & Partial<Field>;

export const wordingsOf = ({ name = '', label, ask = '' }: AskedFact): [label: string, ask: string] => [
  labelOf({ name, label }),
  ask,
];

export const MAX_ITEMS = 200;

/** An index is limited, because every item before it would have to be asked for. */
export const isWithinItemLimit = ({ steps }: FactPath, more = 0): boolean =>
  steps.every((step) => typeof step === 'string' || step < MAX_ITEMS + more);

export const DENIALS = ['no', 'not', 'non', 'never', 'without', 't'].flatMap(stemsOf);

/** The facts with exactly this name or label, in any letter case. An item is named `bills[2]` or "Bills, item 2". */
export const factsNamed = (fields: readonly Field[], name: string): FactPath[] =>
  [name, name.replace(/^\s*(the|my|his|her|their)\s+/i, '')]
    .flatMap((each) => [each, each.replace(/,? item (\d+)/gi, '[$1]')])
    .map((each) => pathsNamed(fields, each).paths)
    .find((paths) => paths.length > 0) ?? [];

/** The facts that a name may mean: "salary" matches "Monthly net salary", but "smoker" does not match "Non-smoker". */
export function factsMatching(fields: readonly Field[], name: string): FactPath[] {
  const paths = factsNamed(fields, name);
  const stems = stemsOf(name);
  if (paths.length > 0 || stems.length === 0) return paths;
  return fields.flatMap((field) => {
    const own = stemsOf(`${field.name} ${field.label ?? ''}`);
    const dropsDenial = own.some((stem) => DENIALS.includes(stem)) && !stems.some((stem) => DENIALS.includes(stem));
    return !dropsDenial && stems.every((stem) => own.includes(stem)) ? pathsNamed([field], field.name).paths : [];
  });
}

export function requireFact(inputs: readonly Field[], name: string, find = factsMatching): FactPath {
  const [path, ...rivals] = find(inputs, name);
  if (!path) throw new HornbookError(`${ticked(name)} is not an input${closestHint(inputs, name)}`);
  if (rivals.length === 0) return path;
  const labels = [path, ...rivals].map(({ label }) => ticked(label));
  throw new HornbookError(`${ticked(name)} can mean ${listed(labels, 'or')}`);
}
