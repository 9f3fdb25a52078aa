import { UNREADABLE } from '../text/characters.ts';
import { pagesNamed } from '../text/notes.ts';
import type { Page } from './page.ts';

/** What reading found out about the pages. */
export interface PageFindings {
  scanned: ReadonlySet<Page>;
  /** With a table that has no lines between its columns. */
  unruled: ReadonlySet<Page>;
  /** With text set on several levels that is no plain fraction. */
  stacked: ReadonlySet<Page>;
  /** The numbers of the pages onto which a table with borders runs over. */
  runOver: ReadonlySet<number>;
}

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/u;

const isRecognised = (page: Page): boolean => page.hasInvisibleText && page.pictured > 0.5;
const textOf = (page: Page): string => page.runs.map((run) => `${run.text}${run.rows ?? ''}`).join('');

/** The notes that name pages, with missing text first. */
export function pageNotes(pages: readonly Page[], { scanned, unruled, stacked, runOver }: PageFindings): string[] {
  const notes: string[] = [];
  const note = (applies: (page: Page) => boolean, words: (where: string) => string) => {
    const numbers = pages.filter(applies).map((page) => page.number);
    if (numbers.length > 0) notes.push(words(pagesNamed(numbers)));
  };
  note(
    (page) => scanned.has(page),
    (where) =>
      `The scanned text on ${where} could not be read and is missing. Run text recognition (OCR) on the file, or type it in.`,
  );
  note(
    (page) => page.runs.length === 0 && !scanned.has(page) && !page.isDamaged,
    (where) => `No text was found on ${where}. Check the original, and type in anything that it shows there.`,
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
    (page) => page.outlines > 0 && !scanned.has(page),
    (where) => `Drawings or letters drawn as shapes on ${where} were left out. Type in any rule that they hold.`,
  );
  note(
    (page) => page.hasAnnotations,
    (where) => `Comments, markings and form fields on ${where} were left out.`,
  );
  note(
    (page) => textOf(page).includes(UNREADABLE),
    (where) => `Some symbols on ${where} could not be read. They may show as ${UNREADABLE}.`,
  );
  note(
    (page) => page.isVertical || RIGHT_TO_LEFT.test(textOf(page)),
    (where) =>
      `Right-to-left or vertical writing on ${where} may be out of order. Use the Word file, or paste the text.`,
  );
  note(
    (page) => textOf(page).includes('~~'),
    (where) => `Text that is struck out on ${where} is shown ~~like this~~. Check where it starts and ends.`,
  );
  note(
    (page) => unruled.has(page),
    (where) => `Tables without borders on ${where} were rebuilt from their layout. Check their rows and columns.`,
  );
  note(
    (page) => page.runs.some((run) => run.hasInferredRows),
    (where) => `Tables on ${where} have no lines between some rows, which were told from the layout. Check them.`,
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
  return notes;
}
