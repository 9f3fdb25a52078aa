import { distance } from 'fastest-levenshtein';
import type { Variable } from '../kb/model.ts';

/** Words that say a column is an expectation, and not which. */
const FILLERS = /^(expected|expect|expectation|exp|wanted|should|be|result|output|outcome|is|has|the)$/;

/** Headings that any sheet of cases may have, although they also end names such as `due_date`. */
const ORDINARY =
  /^(id|no|nr|number|name|date|type|status|note|notes|comment|comments|remark|remarks|description|source|reference|ref|text|missing|error|explanation)$/;

function wordsOf(name: string): string[] {
  const words: string[] =
    name
      .replace(/(?<=\S)\s*[([].*[)\]]\s*$/, '')
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? [];
  const telling = words.filter((word) => !FILLERS.test(word));
  return telling.length > 0 ? telling : words;
}

const sorted = (parts: Iterable<string>): string => [...parts].sort().join();

function isSlipFor(written: string, name: string): boolean {
  const [digits, ownDigits] = [written, name].map((text) => text.replace(/\D/g, ''));
  // Line 12 and line 13 are different things.
  if (digits && ownDigits && digits !== ownDigits) return false;
  const changes = distance(written, name);
  const isSwap = changes === 2 && sorted(written) === sorted(name);
  const length = Math.max(written.length, name.length);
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

/** The conclusion that a heading was surely meant to name. It is stricter than a hint, since it makes an error. */
export function nearlyNamed(heading: string, variables: readonly Variable[]): Variable | undefined {
  const words = wordsOf(heading);
  const written = words.join('');
  const isNear = (name: string, isOutput: boolean) => {
    const own = wordsOf(name);
    const isEnding = isOutput && !ORDINARY.test(written) && own.slice(-words.length).join('') === written;
    const whole = own.join('');
    return sorted(words) === sorted(own) || isEnding || isSlipFor(written, whole) || hasSameStem(written, whole);
  };
  if (written === '') return undefined;
  return variables.find(({ name, label, output }) => isNear(name, output) || (label && isNear(label, false)));
}
