import { HornbookError } from '../../kb/errors.ts';
import { markdownOf } from '../text/blocks.ts';
import { UNREADABLE } from '../text/characters.ts';
import { lineJoiner } from '../text/hyphens.ts';
import { ambiguousHyphensNote, marginsNote, type ReadPolicy } from '../text/notes.ts';
import { withAlignedTables } from './aligned-tables.ts';
import { anchorOf, callOutsOf } from './call-outs.ts';
import { type Frame, framesOf } from './columns.ts';
import { takeFootnotes } from './footnotes.ts';
import { withFractions } from './fractions.ts';
import { gridsOf } from './grids.ts';
import { damagedPdfError, loadPages } from './load-pages.ts';
import { isInMargin, removeMargins } from './margins.ts';
import { withBullets, withStrikes } from './marks.ts';
import { type Page, usualSize } from './page.ts';
import { pageNotes } from './page-notes.ts';
import { blocksOf } from './paragraphs.ts';
import { withRuledTables } from './ruled-tables.ts';
import { isStacked, linesFrom } from './text-lines.ts';
import { withWrappedTables } from './wrapped-tables.ts';

const USE_OCR = 'run text recognition (OCR) on it, or use the original document';

/** A PDF holds only letters and lines at positions, from which its structure is worked out. */
export async function readPdf(name: string, bytes: Uint8Array): Promise<ReadPolicy> {
  const pages = await loadPages(name, bytes);
  const runs = pages.flatMap((page) => page.runs);
  const texts = runs.map((run) => run.text);
  const letters = texts.join('');
  if (letters.split(UNREADABLE).length - 1 > letters.length * 0.2) {
    throw new HornbookError(`${name}: the fonts in this PDF do not say which letters they draw; ${USE_OCR}`);
  }
  const bodySize = usualSize(runs);
  const ambiguous = new Set<string>();
  const join = lineJoiner(texts, ambiguous);
  const scanned = new Set(pages.filter(isScanned));
  for (const page of pages) {
    const { tables, frames } = gridsOf(page);
    page.runs = withStrikes(page);
    page.runs = withBullets(page);
    page.runs = withFractions(page);
    page.runs = withRuledTables(page, tables, join);
    page.panels.push(...frames);
  }
  const margins = removeMargins(pages, bodySize);
  for (const page of pages) {
    if (page.runs.length === 0 && (page.pictureShare > 0.1 || page.outlines > 20)) scanned.add(page);
  }
  if (pages.every((page) => page.runs.length === 0 || scanned.has(page))) {
    if (pages.some((page) => page.isDamaged)) throw damagedPdfError(name);
    throw new HornbookError(`${name}: this PDF has no text to read, so it is a scan or is blank; ${USE_OCR}`);
  }

  const footnotes = new Map<string, string>();
  const unruled = new Set<Page>();
  const stacked = new Set<Page>();
  const laidOut = pages.map((page) => {
    page.runs = withWrappedTables(page, join);
    const callOuts = callOutsOf(page);
    const boxed = new Set(callOuts.flatMap((callOut) => callOut.runs));
    const main = page.runs.filter((run) => !boxed.has(run));
    const frames = framesOf(main, page.width);
    const boxes = callOuts.map((callOut): Frame => ({ lines: linesFrom(callOut.runs), isColumn: true }));
    takeFootnotes(frames, bodySize, footnotes, join);
    for (const frame of [...frames, ...boxes]) {
      if (frame.lines.some(isStacked)) stacked.add(page);
      frame.lines = withAlignedTables(frame.lines, join);
      if (frame.lines.some((line) => line.rows && !line.edges)) unruled.add(page);
    }
    for (const [at, callOut] of callOuts.entries()) {
      const [anchor, box] = [anchorOf(callOut, frames), boxes[at] as Frame];
      if (anchor) anchor.callOuts = [...(anchor.callOuts ?? []), box.lines];
      else frames.push(box);
    }
    return { width: page.width, frames, isUnread: scanned.has(page) || (page.isDamaged && main.length === 0) };
  });
  const sideways = [...new Set(pages.map((page) => page.sideways.join(' ')))].filter(Boolean);
  const { blocks, runOver } = blocksOf(laidOut, bodySize, join);
  for (const text of sideways) blocks.push({ kind: 'text', depth: 0, text });

  const notes = pageNotes(pages, { scanned, unruled, stacked, runOver });
  if (ambiguous.size > 0) notes.push(ambiguousHyphensNote(ambiguous));
  if (margins.length > 0) notes.push(marginsNote(margins));
  return { text: markdownOf(blocks, footnotes), notes };
}

/** A scanner may stamp real text on its picture. Letters drawn as shapes are no more readable than a scan. */
function isScanned(page: Page): boolean {
  const { runs, pictureShare, outlines } = page;
  const length = runs.reduce((sum, run) => sum + run.text.length, 0);
  const isStamp = length < 100 || (length < 300 && runs.every((run) => isInMargin(page, run)));
  return isStamp && (pictureShare > 0.5 || outlines > 100);
}
