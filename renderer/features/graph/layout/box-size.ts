// These sizes are those of flow-elements.css.
import { memoize } from '../../../../src/util/cache.ts';
import type { VisibleNode } from '../model/visible-graph.ts';

export const LABEL_SIZE = 12;
export const LINE_HEIGHT = 14;
export const BAND_HEIGHT = 15;
/** From the side of a box to its text. */
export const INSET = 9;
/** The status line, the border and the padding. */
const REST_HEIGHT = 23;
const MAX_LINES = 7;

/** A little more than the width of a text at a size of 1. The worker that lays out the graph has no fonts to measure. */
const roughWidth = memoize((text) => {
  let width = 0;
  for (const letter of text) {
    if (/[iljI .,:;'’!|]/.test(letter)) width += 0.29;
    else if (/[frt1()\-/]/.test(letter)) width += 0.41;
    else if (/[mwMW%@—жшщюыфм]|[^\0-\u052f\u1e00-\u206f]/u.test(letter)) width += 1;
    else width += /\p{Lu}/u.test(letter) ? 0.73 : 0.62;
  }
  return width;
});

const letters = new Intl.Segmenter();

/** Breaks a text into lines, between words where it can. */
export function wrapped(text: string, maxWidth: number, measure: (text: string) => number): string[] {
  const lines = [''];
  for (const word of text.replace(/\s+/g, ' ').split(/(?<= )/)) {
    const isLong = measure(word.trimEnd()) > maxWidth;
    if (isLong && lines.at(-1)) lines.push('');
    for (const piece of isLong ? Array.from(letters.segment(word), ({ segment }) => segment) : [word]) {
      const line = lines.pop() ?? '';
      lines.push(...(line && measure((line + piece).trimEnd()) > maxWidth ? [line, piece] : [line + piece]));
    }
  }
  return lines;
}

const linesNeeded = ({ label }: VisibleNode, width: number): number =>
  wrapped(label, (width - 2 * INSET) / LABEL_SIZE, roughWidth).length;

export const isCut = (node: VisibleNode, width: number): boolean => linesNeeded(node, width) > MAX_LINES;

export const heightOf = (node: VisibleNode, width: number): number =>
  Math.min(MAX_LINES, linesNeeded(node, width)) * LINE_HEIGHT + REST_HEIGHT + (node.band ? BAND_HEIGHT : 0);

/** How many lines of its label a box of this height shows. */
export const linesIn = ({ band }: VisibleNode, height: number): number =>
  Math.floor((height - REST_HEIGHT - (band ? BAND_HEIGHT : 0)) / LINE_HEIGHT);
