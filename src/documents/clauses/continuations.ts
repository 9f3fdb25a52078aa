import { endsMidPhrase, endsSentence, expectsNumber, markerOf, needsNoun, startsLower } from '../text/lines.ts';
import { isTitleCase } from './headings.ts';

/** A line of text or a paragraph of Word, which may be only a part of what its author meant as a paragraph. */
export interface TextFragment {
  text: string;
  /** How many empty lines stand before it. */
  blanks: number;
  /** It never continues the fragment before, as with an item that Word numbers. */
  startsParagraph?: boolean;
}

/** In characters. Text is not wrapped narrower or wider than this. */
const [NARROWEST, WIDEST] = [25, 140];
/** A fragment this long is no title, label or line of an address. */
const LONG = 50;
/** How many fragments on each side show how the text is wrapped. Only a part of a document may have been pasted in. */
const NEIGHBOURS = 12;

/** With a capital, these start a sentence. Any other word may be a name in the middle of one. */
const OPENS_SENTENCE =
  /^(An?|The|This|That|These|Those|There|It|We|You|Your|Our|They|If|Unless|When|Where|All|Any|Each|Every|No|In|On|For|To|Please|See|Note)\b/;
const ADDRESS = /^(\S+@\S+|https?:|www\.)/;

const firstWord = (text: string): string => text.slice(0, text.search(/\s|$/));

/** Words such as "iPad" and "eBike" may start a sentence. */
const startsMidSentence = (text: string): boolean =>
  startsLower(text) && !/^\p{Ll}\p{Lu}/u.test(text) && !ADDRESS.test(text) && !markerOf(text);

/**
 * For each fragment, whether it continues the one before. Text that is pasted from an email or a PDF has a paragraph
 * for each line, and often an empty one between them.
 */
export function continuations(fragments: readonly TextFragment[]): boolean[] {
  const textAt = (at: number) => fragments[at]?.text ?? '';
  const mayContinue = (at: number) => fragments[at + 1] !== undefined && !fragments[at + 1]?.startsParagraph;
  const isCut = (at: number) => mayContinue(at) && !endsSentence(textAt(at)) && startsMidSentence(textAt(at + 1));

  /** For each fragment, the text of the one that starts its sentence. If that is in lower case, it is a list item. */
  const openings: string[] = [];
  for (const [at, { text }] of fragments.entries()) {
    const isOwn = at === 0 || !mayContinue(at - 1) || endsSentence(textAt(at - 1)) || markerOf(text);
    openings.push(isOwn ? text : (openings[at - 1] as string));
  }
  const isSurelyWrapped = fragments.map(
    ({ text }, at) =>
      text.length >= NARROWEST &&
      text.length <= WIDEST &&
      isCut(at) &&
      (endsMidPhrase(text) || !startsLower(openings[at] as string)),
  );
  const near = (at: number) =>
    Array.from({ length: NEIGHBOURS * 2 + 1 }, (_, step) => at - NEIGHBOURS + step).filter((other) => other !== at);

  /** Whether the next word would not have fitted on the line, judged by nearby wrapped lines with the same spacing. */
  function isFull(at: number): boolean {
    const { length } = textAt(at);
    if (length < NARROWEST || length > WIDEST) return false;
    const widths = near(at)
      .filter((other) => isSurelyWrapped[other] && fragments[other + 1]?.blanks === fragments[at + 1]?.blanks)
      .map((other) => textAt(other).length)
      .sort((a, b) => a - b);
    const width = widths[widths.length >> 1] ?? Infinity;
    return length + 1 + firstWord(textAt(at + 1)).length > width * 0.9 && length < width * 1.25;
  }

  /** Whether the gap after the line is smaller than the gaps between nearby paragraphs. */
  function isWithinParagraph(at: number): boolean {
    const blanks = fragments[at + 1]?.blanks ?? 0;
    const ends = near(at).filter((other) => /[.!?]$/.test(textAt(other)) && mayContinue(other) && !isFull(other));
    return ends.length > 0 && ends.every((other) => (fragments[other + 1]?.blanks ?? 0) > blanks);
  }

  const continues: boolean[] = Array(fragments.length).fill(false);
  /** Whether each fragment, together with its continuations, ends as a sentence does. */
  const isFinished: boolean[] = Array(fragments.length).fill(false);

  function nextContinues(at: number): boolean {
    const [text, next] = [textAt(at), textAt(at + 1)];
    const marker = markerOf(next);
    if (marker) return expectsNumber(text, marker) && (startsLower(marker.rest) || isFull(at));
    if (/\b(e\.g|i\.e|Mrs?|Dr)\.$/.test(text.slice(-8)) || /\p{L}[-‐]$/u.test(text.slice(-2))) return true;
    if (text.endsWith(':')) return false;
    if (endsSentence(text)) return isFull(at) && (startsMidSentence(next) || isWithinParagraph(at));

    const opening = openings[at] as string;
    const ends = isFinished[at + 1] as boolean;
    if (!startsMidSentence(next)) {
      if (OPENS_SENTENCE.test(next) && !needsNoun(text)) return false;
      if (needsNoun(text)) return ends || text.length >= LONG || /^\P{L}*\d/u.test(next);
      if (endsMidPhrase(text) && (/^\P{L}*\d/u.test(next) || (text.length >= LONG && !markerOf(opening)))) return ends;
      if (!/^\P{L}?\p{Lu}/u.test(next)) return isFull(at);
      // Lines of a form or a list of labels start alike, and end with what is to be filled in.
      const isEntry = [text, opening].some((one) => firstWord(one) === firstWord(next)) || /[\]_]$/.test(text);
      const isTitle = text === opening && isTitleCase(text) && /\p{Ll}/u.test(text);
      return ends && !isEntry && !isTitle && !/^\p{L}+:/u.test(next) && isFull(at);
    }

    if (needsNoun(text)) return true;
    // A short phrase with another after it is the first point of a list without bullets.
    const isFirstPoint =
      !continues[at + 2] && !/[.!?:]$/.test(next) && mayContinue(at + 1) && startsMidSentence(textAt(at + 2));
    if (isFull(at)) return true;
    if (isFirstPoint && next.length < LONG) return false;
    if (/; (and|or)$/.test(text)) return false;
    if (startsLower(opening)) return endsMidPhrase(text) && ends;
    if (endsMidPhrase(text)) return true;
    // The sentence that introduced a list may resume after its last item. That text applies to all items, not to the last.
    if (startsLower(markerOf(opening)?.rest ?? '')) {
      const hasLonger = near(at).some((other) => textAt(other).length > text.length * 1.25);
      return text.length >= LONG && !text.endsWith(',') && !hasLonger;
    }
    return text.length >= LONG || (ends && text.includes(' ') && !isTitleCase(text));
  }

  for (let at = fragments.length - 1; at >= 0; at--) {
    const isJoined = mayContinue(at) && nextContinues(at);
    if (isJoined) continues[at + 1] = true;
    isFinished[at] = endsSentence(textAt(at)) || (isJoined && (isFinished[at + 1] as boolean));
  }
  return continues;
}
