import { HornbookError } from '../../kb/errors.ts';
import { markdownOf } from '../blocks.ts';
import { UNREADABLE } from '../characters.ts';
import { leftOutOfMargins, pagesNamed } from '../notes.ts';
import type { ReadPolicy } from '../read-policy.ts';
import { withAlignedTables } from './aligned-tables.ts';
import { framesOf } from './columns.ts';
import { takeFootnotes } from './footnotes.ts';
import { lineJoiner } from './hyphens.ts';
import { damaged, loadPages } from './load-pages.ts';
import { removeMargins } from './margins.ts';
import { withBullets, withStrikes } from './marks.ts';
import { type Page, usualSize } from './page.ts';
import { blocksOf } from './paragraphs.ts';
import { withRuledTables } from './ruled-tables.ts';
import { isStacked } from './text-lines.ts';

const USE_OCR = 'run text recognition (OCR) on it, or use the original document';

/** A PDF holds only letters and lines at positions, from which its structure is worked out. */
export async function readPdf(name: string, bytes: Uint8Array): Promise<ReadPolicy> {
  const pages = await loadPages(name, bytes);
  const runs = pages.flatMap((page) => page.runs);
  const letters = runs.map((run) => run.text).join('');
  if (letters.split(UNREADABLE).length - 1 > letters.length * 0.2) {
    throw new HornbookError(`${name}: the fonts in this PDF do not say which letters they draw; ${USE_OCR}`);
  }
  const bodySize = usualSize(runs);
  const join = lineJoiner(runs.map((run) => run.text));
  const scanned = new Set(pages.filter(isScanned));
  for (const page of pages) {
    page.runs = withStrikes(page);
    page.runs = withBullets(page);
    page.runs = withRuledTables(page, join);
  }
  const margins = removeMargins(pages, bodySize);
  for (const page of pages) if (page.runs.length === 0 && page.pictured > 0.1) scanned.add(page);
  if (pages.every((page) => page.runs.length === 0 || scanned.has(page))) {
    if (pages.some((page) => page.isDamaged)) throw damaged(name);
    throw new HornbookError(`${name}: this PDF has no text to read, so it is a scan or is blank; ${USE_OCR}`);
  }

  const footnotes = new Map<string, string>();
  const unruled = new Set<Page>();
  const stacked = new Set<Page>();
  const laidOut = pages.map((page) => {
    const frames = framesOf(page.runs, page.width);
    takeFootnotes(frames, bodySize, footnotes, join);
    for (const frame of frames) {
      if (frame.lines.some(isStacked)) stacked.add(page);
      const count = frame.lines.length;
      frame.lines = withAlignedTables(frame.lines, join);
      if (frame.lines.length < count) unruled.add(page);
    }
    return { width: page.width, frames };
  });
  const sideways = [...new Set(pages.map((page) => page.sideways.join(' ')))].filter(Boolean);
  const { blocks, runOver } = blocksOf(laidOut, bodySize, join);
  for (const text of sideways) blocks.push({ kind: 'text', depth: 0, text });

  const notes: string[] = [];
  const note = (applies: (page: Page) => boolean, words: (where: string) => string) => {
    const numbers = pages.filter(applies).map((page) => page.number);
    if (numbers.length > 0) notes.push(words(pagesNamed(numbers)));
  };
  const holds = (mark: string) => (page: Page) =>
    page.runs.some((run) => `${run.text}${run.rows ?? ''}`.includes(mark));
  note(
    (page) => scanned.has(page),
    (where) =>
      `The scanned text on ${where} could not be read and is missing. Run text recognition (OCR) on the file, or type it in.`,
  );
  note(
    (page) => page.isDamaged,
    (where) => `Text is missing from ${where}, where the file is damaged or uses a font that cannot be read.`,
  );
  note(
    (page) => isRecognised(page) && !scanned.has(page),
    (where) => `The text of ${where} was recognised from a scan (OCR). Check every figure against the original.`,
  );
  note(
    (page) => page.pictured > 0 && !scanned.has(page) && !isRecognised(page),
    (where) => `Pictures on ${where} were left out. Type in any rule that they hold.`,
  );
  note(
    (page) => page.hasAnnotations,
    (where) => `Comments, markings and form fields on ${where} were left out.`,
  );
  note(holds(UNREADABLE), (where) => `Some symbols on ${where} could not be read. They may show as ${UNREADABLE}.`);
  note(
    holds('~~'),
    (where) => `Text that is struck out on ${where} is shown ~~like this~~. Check where it starts and ends.`,
  );
  note(
    (page) => unruled.has(page),
    (where) => `Tables without borders on ${where} were rebuilt from their layout. Check their rows and columns.`,
  );
  note(
    (page) => runOver.has(page.number),
    (where) => `A table runs over onto ${where}. Check the first row there: a cell may have been cut in two.`,
  );
  note(
    (page) => stacked.has(page),
    (where) => `Fractions or formulas on ${where} could not be read properly. Type them in.`,
  );
  note(
    (page) => page.sideways.length > 0,
    (where) => `Slanted or sideways text on ${where} was moved to the end.`,
  );
  if (margins.length > 0) notes.push(leftOutOfMargins(margins));
  return { text: markdownOf(blocks, footnotes), notes };
}

/** A scanner may stamp a line of real text on its picture. Letters drawn as shapes are no more readable than a scan. */
function isScanned({ runs, pictured, curves }: Page): boolean {
  const length = runs.reduce((sum, run) => sum + run.text.length, 0);
  return length < 100 && (pictured > 0.5 || curves > 100);
}

const isRecognised = (page: Page): boolean => page.hasInvisibleText && page.pictured > 0.5;
