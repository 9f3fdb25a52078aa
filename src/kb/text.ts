/** How the language compares texts and names. */
import { distance } from 'fastest-levenshtein';
import { capitalised, ticked } from '../util/wording.ts';

/** The form in which texts are compared: without letter case or Unicode normal form. */
export function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toUpperCase();
  // Lower case first, so that the capital and the small sharp s end up alike.
  return text.normalize('NFD').toLowerCase().toUpperCase().normalize('NFC');
}

export function sameText(a: string, b: string): boolean {
  if (a === b) return true;
  // Most texts differ within their first ASCII characters, where `| 32` removes letter case without folding.
  for (let at = 0; a.charCodeAt(at) < 128 && b.charCodeAt(at) < 128; at++)
    if ((a.charCodeAt(at) | 32) !== (b.charCodeAt(at) | 32)) return false;
  return fold(a) === fold(b);
}

/** JavaScript's own order is by UTF-16 unit, which misplaces characters past U+FFFF. */
export function byCodePoint(a: string, b: string): number {
  for (let index = 0; index < a.length && index < b.length; index++) {
    const difference = (a.codePointAt(index) ?? 0) - (b.codePointAt(index) ?? 0);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

const looseForm = (name: string): string => fold(name).replace(/[\s_-]+/g, '');

/** Swapping two letters counts as one typo. */
function editsBetween(a: string, b: string): number {
  const changes = distance(a, b);
  return changes === 2 && [...a].sort().join() === [...b].sort().join() ? 1 : changes;
}

/** The candidate that the fewest edits lead to. With `plausible`, only one that could be a misspelling. */
export function nearest(name: string, candidates: Iterable<string>, plausible = false): string | undefined {
  const wanted = looseForm(name);
  let best: string | undefined;
  let fewest = plausible ? Math.max(2, wanted.length / 2) : Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const other = looseForm(candidate);
    const edits = editsBetween(wanted, other);
    // `salary` is more likely to mean `monthly_salary` than the count of edits says.
    const score = wanted.length > 2 && other.includes(wanted) ? Math.min(edits, 1.5) : edits;
    if (score < fewest) [best, fewest] = [candidate, score];
  }
  return best;
}

/** The end of a message about a name that is not known. Empty if there is no name to suggest. */
export function closestNameHint(name: string, candidates: Iterable<string>, prefix = ''): string {
  const closest = nearest(name, candidates);
  return closest ? `; the closest name is ${ticked(prefix + closest)}` : '';
}

/** The source of a regular expression that matches just this text. */
export const literalPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** What to call something on screen: its label, or else its name with spaces for underscores. */
export function labelOf(named: { name: string; label?: string | undefined; list?: string | undefined }): string {
  const name = ownNameOf(named);
  return named.label ?? capitalised(name.replaceAll('_', ' ').trim() || name);
}

/** `paid` for the variable `lines[].paid`, and the name itself for anything that no item has. */
export const ownNameOf = ({ name, list }: { name: string; list?: string | undefined }): string =>
  list === undefined ? name : name.slice(`${list}[].`.length);

/**
 * Whether a key or a heading could be a mistyped form of a name: the same but for letter case and spacing, a typo or two
 * away, or with more words around it.
 */
export function isNearly(written: string, name: string): boolean {
  const [a, b] = [looseForm(written), looseForm(name)];
  const shortest = Math.min(a.length, b.length);
  const words = (text: string) => ` ${fold(text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')).replace(/[\s_-]+/g, ' ')} `;
  const hasMoreWords = words(written).includes(words(name)) || words(name).includes(words(written));
  return editsBetween(a, b) <= (shortest >= 8 ? 2 : shortest >= 3 ? 1 : 0) || (shortest >= 4 && hasMoreWords);
}
