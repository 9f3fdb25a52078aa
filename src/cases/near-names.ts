/** Recognises a heading that was meant to name a conclusion, so that a misspelt expectation is an error and is not ignored. */
import { distance } from 'fastest-levenshtein';
import { withoutPositions } from '../kb/blocks.ts';
import type { Variable } from '../kb/model.ts';
import { ownNameOf, sameText } from '../kb/text.ts';

/** Words that say a column is an expectation, and not which. */
const FILLERS = /^(expected|expect|expectation|exp|wanted|should|be|result|output|out|outcome|is|has|the)$/;

/** Headings that any sheet of cases may have, although they also end names such as `due_date`. */
const ORDINARY =
  /^(id|no|nr|number|name|date|type|status|note|notes|comment|comments|remark|remarks|description|source|reference|ref|text|missing|error|explanation|division|version|location|position)$/;

/** Words that may follow a name and leave it the same thing, as in `monthly_fee_eur`. */
const MEASURES = /^(amount|amt|value|flag|eur|usd|gbp|chf)$/;

function wordsOf(name: string): string[] {
  const words: string[] =
    name
      .replace(/(?<=\S)\s*[([].*[)\]]\s*$/, '')
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? [];
  const meaningful = words.filter((word) => !FILLERS.test(word));
  return meaningful.length > 0 ? meaningful : words;
}

const sorted = (parts: Iterable<string>): string => [...parts].sort().join();

function isTypoOf(written: string, name: string): boolean {
  const [digits, ownDigits] = [written, name].map((text) => text.replace(/\D/g, ''));
  // Line 12 and line 13 are different things.
  if (digits && ownDigits && digits !== ownDigits) return false;
  const changes = distance(written, name);
  const isSwap = changes === 2 && sorted(written) === sorted(name);
  const length = Math.max(written.length, name.length);
  if (changes > 1 && !isSwap && (written[0] !== name[0] || ORDINARY.test(written))) return false;
  // A short word with another first letter is another word, as `date` is beside `rate`.
  if (length < 6 && written[0] !== name[0] && !isSwap)
    return changes === 1 && length > 3 && written.length < name.length;
  return length > 2 && (isSwap ? 1 : changes) <= (length < 8 ? 1 : length < 14 ? 2 : 3);
}

/** As in `eligibility` for `eligible`, or `approval` for `approved`. */
function hasSameStem(written: string, name: string): boolean {
  const [stem, ownStem] = [written, name].map((text) =>
    text.replace(/(ility|ation|ance|ment|ing|ion|ed|al|le|e|s)$/, ''),
  );
  return stem === ownStem && (stem?.length ?? 0) > 3;
}

/** As in `disc` for `discount`, or `lvl` for `level`. */
const isShortFor = (written: string, word: string): boolean =>
  written.length > 2 && (word.startsWith(written) || written === word.replace(/(?<=.)[aeiou]/g, ''));

/** Names of several words are compared by the word, since `min_fee_due` is near `max_fee_due` only in its letters. */
function isTypoByWords(words: string[], own: string[]): boolean {
  const isOneEdit = distance(words.join(''), own.join('')) === 1 && isTypoOf(words.join(''), own.join(''));
  return words.every((word, at) => {
    const meant = own[at] ?? '';
    if (word === meant || hasSameStem(word, meant)) return true;
    if (ORDINARY.test(word) && word[0] !== meant[0]) return false;
    return isOneEdit || isTypoOf(word, meant) || isShortFor(word, meant) || sorted(word) === sorted(meant);
  });
}

/** Whether a heading says that it holds what is expected, so that another column of that name does not stand in for it. */
export const saysExpected = (heading: string): boolean => /expect/i.test(heading);

/** The conclusion that a heading was surely meant to name. It is stricter than a hint, since it makes an error. */
export function nearlyNamed(heading: string, variables: readonly Variable[]): Variable | undefined {
  const words = wordsOf(heading);
  const written = words.join('');
  const isNear = (name: string, isOutput: boolean) => {
    const own = wordsOf(name);
    const isEnding = isOutput && !ORDINARY.test(written) && own.slice(-words.length).join('') === written;
    const whole = own.join('');
    const isMeasured = MEASURES.test(words.at(-1) ?? '') && words.slice(0, -1).join('') === whole;
    const isTypo = own.length > 1 && own.length === words.length ? isTypoByWords(words, own) : isTypoOf(written, whole);
    return (
      written === whole ||
      sorted(words) === sorted(own) ||
      isEnding ||
      isMeasured ||
      isTypo ||
      hasSameStem(written, whole)
    );
  };
  if (written === '') return undefined;
  return variables.find(({ name, label, output }) => isNear(name, output) || (label && isNear(label, false)));
}

/** The concluded field of items that a heading was surely meant to name, though it is not one of its paths. */
export function nearlyItemField(heading: string, variables: readonly Variable[]): Variable | undefined {
  const own = variables.map((variable) => ({ ...variable, name: ownNameOf(variable) }));
  const last = heading.replace(/^.*[.\]]/s, '');
  const near = [heading, last].map((text) => nearlyNamed(text.replace(/\d+/g, ' '), own)).find(Boolean);
  const named = near
    ? variables[own.indexOf(near as (typeof own)[number])]
    : nearlyNamed(heading.replace(/\d+/g, ' '), variables);
  if (named || ORDINARY.test(wordsOf(last).join(''))) return named;
  // Whatever else stands after the position of an item is more likely a slip than a remark.
  const list = /^(.*)\[\d+\]/s.exec(heading)?.[1];
  return list === undefined
    ? undefined
    : variables.find((variable) => sameText(variable.list ?? '', withoutPositions(list)));
}
