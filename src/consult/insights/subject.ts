/** Finds the items and the results that a question such as "Why is the furniture not paid?" is about. */
import { isWithin } from '../../data/values/names.ts';
import { Decision } from '../../engine/decision.ts';
import type { Item } from '../../engine/evaluation/items.ts';
import type { SettledValue } from '../../engine/evaluation/run.ts';
import { itemResultsOf } from '../../engine/item-results.ts';
import { figuresOf } from '../../engine/why/figures.ts';
import { isRefusal } from '../../engine/why/refusals.ts';
import { pathOfItem } from '../../engine/why/working.ts';
import { labelOf } from '../../kb/text.ts';
import { firstFew } from '../../util/wording.ts';
import { DENIALS, stemsOf } from '../facts/fact-names.ts';
import { ORDINALS } from '../facts/list-items.ts';

/** What a position counts for. "Line 2" settles it, whatever values the other lines have. */
const BY_POSITION = 100;

const withOwners = (item: Item | undefined): Item[] => (item ? [...withOwners(item.group.owner), item] : []);

/** Whether the question has "bag 2", "the second bag" or "the last item". */
function namesPosition(question: string, { index, group }: Item, label: string): boolean {
  const nouns = [...stemsOf(label).slice(-2, -1), ...(group.owner ? [] : ['item'])];
  const ordinals = [ORDINALS[index], index === group.items.length - 1 && 'last'];
  const words = question.toLowerCase().replace(/\b(?:number|no\.) |#/g, '');
  const after = words.matchAll(/(\p{L}+) (\d+)(?!\d|[.,]\d|%)/gu);
  const before = words.matchAll(/(?=\b(\w+) (\p{L}+))/gu);
  const isNoun = (word = '') => stemsOf(word).some((stem) => nouns.includes(stem));
  return (
    [...after].some(([, noun, number]) => isNoun(noun) && Number(number) === index + 1) ||
    [...before].some(
      ([, word = '', noun]) =>
        isNoun(noun) && (ordinals.includes(word) || /^(\d+)\D\D$/.exec(word)?.[1] === `${index + 1}`),
    )
  );
}

/** How many of an item's facts the question has. A bare number may be a result, so it needs a "the" or a text beside it. */
function valuesNamed(question: string, { value }: Item): number {
  const values = value instanceof Map ? [...value.values()] : [value];
  const said = stemsOf(question);
  const texts = values.filter((each) => {
    const stems = typeof each === 'string' ? stemsOf(each) : [];
    return (
      stems.some((stem) => /\D/.test(stem) && !DENIALS.includes(stem)) && stems.every((stem) => said.includes(stem))
    );
  });
  const numbers = [...question.matchAll(/(\bthe \p{Sc}?)?(\d[\d,]*(?:\.\d+)?)/giu)].filter(
    ([, the, digits = '']) => (the || texts.length > 0) && values.includes(Number(digits.replaceAll(',', ''))),
  );
  return texts.length + numbers.length;
}

/** A refusal comes first, as it is the cause of the rest, and then what was asked. One that did not happen is left out. */
function inOrderAsked(results: SettledValue[], question: string): SettledValue[] {
  const said = stemsOf(question).filter((stem) => stem.length > 2);
  const isAsked = ({ target: { field, variable } }: SettledValue) =>
    stemsOf(`${field} ${labelOf({ name: field, label: variable.label })}`).some((stem) =>
      said.some((word) => stem.startsWith(word)),
    );
  const told = results.filter(
    (result) => isAsked(result) || result.settlement.status !== 'none' || !result.target.variable.type.optional,
  );
  const rank = (result: SettledValue) =>
    result.settlement.status === 'decided' && isRefusal(result) ? 0 : isAsked(result) ? 1 : 2;
  return (told[0] ? told : results).sort((a, b) => rank(a) - rank(b));
}

/** The results of the items that fit best, with those of the items inside them. `said` tells the user how the question was taken. */
export function subjectOfQuestion(decision: Decision, question: string): { results: SettledValue[]; said?: string } {
  const { labels } = figuresOf(Decision.runOf(decision).program);
  const nameOf = (item: Item) => labels.at(pathOfItem(item));
  const all = itemResultsOf(decision);
  const items = [...new Set(all.flatMap(({ item }) => withOwners(item)))];
  const own = new Map(
    items.map((item) => [
      item,
      namesPosition(question, item, nameOf(item)) ? BY_POSITION : valuesNamed(question, item),
    ]),
  );
  const fitOf = (item: Item) =>
    own.get(item) ? withOwners(item).reduce((sum, each) => sum + (own.get(each) ?? 0), 0) : 0;
  const best = items.reduce((most, item) => Math.max(most, fitOf(item)), 1);
  const meant = items.filter((item) => fitOf(item) === best);
  const results = inOrderAsked(
    all.filter(({ path }) => meant.some((item) => isWithin(path, item.path))),
    question,
  );
  const [first, second] = meant;
  const howToAsk = (item: Item | undefined) => (item ? ` For one item, ask like this: “Why ${nameOf(item)}?”` : '');
  if (!first) return { results, said: `This is about the whole case, and not one item.${howToAsk(items[0])}` };
  if (second)
    return {
      results,
      said: `This is about ${firstFew(meant.map(nameOf), 5)}, which fit the question alike.${howToAsk(first)}`,
    };
  return best < BY_POSITION
    ? { results, said: `This is about ${nameOf(first)}, which fits the question.` }
    : { results };
}
