import { pathText } from '../../data/values/names.ts';
import { type FactPath, findFact } from '../../engine/facts/fact-paths.ts';
import type { Field } from '../../kb/model.ts';
import { labelOf, sameText } from '../../kb/text.ts';
import { counted } from '../../util/wording.ts';
import { numberInWords } from '../answers/number-words.ts';
import { factsNamed, stemsOf } from '../facts/fact-names.ts';
import type { FactSet } from '../facts/fact-set.ts';
import { howToRemove, isItem, itemsAlong, type ListItem, ORDINALS, positionIn } from '../facts/list-items.ts';

const REMOVES =
  /^(?:(?:please|actually|sorry|no)[,:]? ){0,2}(?:remove|delete|drop|forget|take out|leave out) (.{1,200})$/i;
const NO_SUCH = /^(?:there(?:'s| is| was) )?no such (\p{L}+)$/iu;

/** The positions, from 0, that words such as "2", "second", "last" or "ambulance" can mean. No words mean any. */
function positionsMeantBy(words: string, list: FactPath, factSet: FactSet, current: ListItem | undefined): number[] {
  const length = factSet.lengthOf(list);
  const number =
    ORDINALS.indexOf(words) + 1 || Number(numberInWords(words) ?? /^\d+(?=(st|nd|rd|th)?$)/.exec(words)?.[0]);
  if (number >= 0) return [number - 1];
  if (words === 'last') return [length - 1];
  if (words === 'this' || words === 'that') return [positionIn(list, current?.fact ?? '') ?? []].flat();
  if (words === '') return Array.from({ length }, (_, at) => at);
  const holders = factSet.agreed.filter(({ value }) => typeof value === 'string' && sameText(value, words));
  return [...new Set(holders.flatMap(({ fact }) => positionIn(list, fact) ?? []))];
}

/**
 * The list item that "remove bill 2" or "delete the ambulance bill" refers to, or why that is unclear. Undefined if the
 * message is not about a list. `current` is the item being asked about, which "remove this item" means.
 */
export function parseRemoval(
  words: string,
  inputs: readonly Field[],
  factSet: FactSet,
  current: ListItem | undefined,
): { item: FactPath } | { problem: string } | undefined {
  const such = NO_SUCH.exec(words)?.[1];
  const name = such ? `this ${such}` : REMOVES.exec(words)?.[1];
  if (name === undefined) return undefined;
  const exact = itemsAlong(inputs, factsNamed(inputs, name).find(isItem) ?? { steps: [] }).at(-1);
  const said: string[] = name.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const isNameOf = ({ field }: FactPath, word: string) =>
    stemsOf(word).some((stem) => stemsOf(`${field.name} ${labelOf(field)}`).includes(stem));
  const named = factSet.lists.filter((list) => said.some((word) => isNameOf(list, word)));
  const lists = exact ? [exact.list] : named.length > 0 || !said.includes('item') ? named : factSet.lists;
  const meant = lists.flatMap((list) => {
    const rest = said.filter((word) => !isNameOf(list, word) && !/^(the|item|number)$/.test(word)).join(' ');
    // "Remove the bills" is about all of them, and not about the only one.
    const isAll = rest === '' && name.endsWith('s');
    return (exact ? [exact.at] : isAll ? [] : positionsMeantBy(rest, list, factSet, current)).map((at) => ({
      list,
      at,
    }));
  });
  const itemAt = (list: FactPath, at: number) => findFact(inputs, pathText([...list.steps, at]));
  const [one, rival] = meant;
  const list = one?.list ?? lists[0];
  if (!list) return undefined;
  const length = factSet.lengthOf(list);
  const item = one && !rival && one.at < length ? itemAt(list, one.at) : undefined;
  if (item) return { item };
  const example = itemAt(list, length - 1);
  const advice = example ? ` For example, ${howToRemove(example)}.` : '';
  return { problem: `I cannot tell which item that is: ${list.label} has ${counted(length, 'item')}.${advice}` };
}
