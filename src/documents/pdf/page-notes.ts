import { numberRanges } from '../../util/collections.ts';
import { UNREADABLE } from '../text/characters.ts';
import type { Page } from './page.ts';

/** What reading found out about the pages. */
interface PageFindings {
  scanned: ReadonlySet<Page>;
  /** With a table that has no lines between its columns. */
  unruled: ReadonlySet<Page>;
  /** With text set on several levels that is no plain fraction. */
  stacked: ReadonlySet<Page>;
  /** The numbers of the pages onto which a table with borders runs over. */
  runOver: ReadonlySet<number>;
}

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/u;

const isRecognised = (page: Page): boolean => page.hasInvisibleText && page.pictureShare > 0.5;
const textOf = (page: Page): string => page.runs.map((run) => `${run.text}${run.rows ?? ''}`).join('');

/** "page 3", or "pages 1, 4–6 and 9". */
const pagesNamed = (numbers: readonly number[]): string =>
  `${numbers.length === 1 ? 'page' : 'pages'} ${new Intl.ListFormat('en-GB').format(numberRanges(numbers, '–'))}`;

/** The notes that name pages, with those on missing text first. */
export function pageNotes(pages: readonly Page[], { scanned, unruled, stacked, runOver }: PageFindings): string[] {
  const notes: Record<string, (page: Page) => boolean> = {
    'The scanned text on {pages} could not be read and is missing. Run text recognition (OCR) on the file, or type it in.':
      (page) => scanned.has(page),
    'No text was found on {pages}. Check the original, and type in anything that it shows there.': (page) =>
      page.runs.length === 0 && !scanned.has(page) && !page.isDamaged,
    'Text is missing from {pages}, where the file is damaged or uses a font that cannot be read.': (page) =>
      page.isDamaged,
    'The text of {pages} was recognised from a scan (OCR). Check every figure against the original.': (page) =>
      isRecognised(page) && !scanned.has(page),
    'Pictures on {pages} were left out. Type in any rule that they hold.': (page) =>
      page.pictureShare > 0 && !scanned.has(page) && !isRecognised(page),
    'Drawings or letters drawn as shapes on {pages} were left out. Type in any rule that they hold.': (page) =>
      page.outlines > 0 && !scanned.has(page),
    'Comments, markings and form fields on {pages} were left out.': (page) => page.hasAnnotations,
    [`Some symbols on {pages} could not be read. They may show as ${UNREADABLE}.`]: (page) =>
      textOf(page).includes(UNREADABLE),
    'Right-to-left or vertical writing on {pages} may be out of order. Use the Word file, or paste the text.': (page) =>
      page.isVertical || RIGHT_TO_LEFT.test(textOf(page)),
    'Text that is struck out on {pages} is shown ~~like this~~. Check where it starts and ends.': (page) =>
      textOf(page).includes('~~'),
    'Tables without borders on {pages} were rebuilt from their layout. Check their rows and columns.': (page) =>
      unruled.has(page),
    'Tables on {pages} have no lines between some rows, which were told from the layout. Check them.': (page) =>
      page.runs.some((run) => run.hasInferredRows),
    'A table runs over onto {pages}. Check the first row there: a cell may have been cut in two.': (page) =>
      runOver.has(page.number),
    'Fractions or formulas on {pages} could not be read properly. Type them in.': (page) => stacked.has(page),
    'Slanted or sideways text on {pages} was moved to the end.': (page) => page.sideways.length > 0,
  };
  return Object.entries(notes).flatMap(([note, applies]) => {
    const numbers = pages.filter(applies).map((page) => page.number);
    return numbers.length > 0 ? note.replace('{pages}', pagesNamed(numbers)) : [];
  });
}
