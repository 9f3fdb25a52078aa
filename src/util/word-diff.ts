import { diffArrays } from 'diff';

/** One part of a word diff. */
export interface RewordedPart {
  is: 'kept' | 'removed' | 'added';
  words: string;
}

/** Texts that differ in more words than this are shown as one taken out and the other put in. */
const MAX_CHANGES = 600;
const WORDS_AROUND = 8;

const wordsIn = (text: string): string[] => text.match(/(?:[\p{L}\p{N}]+(?:[.,]\d+)*|\S)\s*/gu) ?? [];

/** A word diff. The parts that are not `removed` make up `now` exactly. */
export function diffWords(was: string, now: string): RewordedPart[] {
  const comparator = (a: string, b: string) => a.trimEnd() === b.trimEnd();
  const parts = diffArrays(wordsIn(was), wordsIn(now), { comparator, maxEditLength: MAX_CHANGES }) ?? [
    { value: [was], removed: true, added: false },
    { value: [now], removed: false, added: true },
  ];
  return parts.map(({ value, added, removed }) => ({
    is: added ? 'added' : removed ? 'removed' : 'kept',
    words: value.join(''),
  }));
}

/** The diff with only a few of the unchanged words around each change. */
export const abridgeDiff = (parts: readonly RewordedPart[]): RewordedPart[] =>
  parts.map((part, at) => {
    const words = part.words.match(/\s*\S+\s*/g) ?? [];
    const before = at === 0 ? [] : words.slice(0, WORDS_AROUND);
    const after = at === parts.length - 1 ? [] : words.slice(-WORDS_AROUND);
    if (part.is !== 'kept' || words.length <= before.length + after.length + 2) return part;
    return { is: 'kept', words: [...before, '… ', ...after].join('') };
  });

/** The diff as text, with `[-removed-]` and `{+added+}` marks. */
export const changeInWords = (parts: readonly RewordedPart[]): string =>
  parts
    .map(({ is, words }) => (is === 'kept' ? words : is === 'added' ? `{+${words.trim()}+} ` : `[-${words.trim()}-] `))
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
