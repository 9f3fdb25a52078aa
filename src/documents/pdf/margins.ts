import { pushTo } from '../../util/collections.ts';
import type { Page, TextRun } from './page.ts';
import { cellsOf, linesFrom, type TextLine } from './text-lines.ts';

/** The share of a page's height, at each end, in which a header or a footer can lie. */
const MARGIN = 0.14;

/** A page number stands by itself or after the word "page". The 3 of "Section 3" is never taken for one. */
const PAGE_NUMBER =
  /(?:\b(?:page|p\.|seite|página|pagina) ?|^|[-–—|·] ?)(\d{1,4}|[ivx]{1,5})(?: ?(?:of|\/|von|de|sur|van) ?\d{1,4})?(?:$| ?[-–—|·])/i;

interface Candidate {
  page: Page;
  line: TextLine;
  /** How far it is from its edge of the page; negative for the bottom edge. */
  inset: number;
  /** Its text without the page number. */
  words: string;
  /** The printed page number minus the page's position in the file. */
  offset: number | undefined;
}

/**
 * Removes running headers, footers and page numbers, and returns their text. A line is removed only if it is set apart
 * at the edge, recurs there, and lies where other pages have no body text.
 */
export function removeMargins(pages: readonly Page[], bodySize: number): string[] {
  const pagesWithText = pages.filter((page) => page.runs.length > 0);
  const lines = new Map(pagesWithText.map((page) => [page, linesFrom(page.runs)]));
  const groups = new Map<string, Candidate[]>();
  for (const [page, all] of lines) {
    for (const line of [...atEdge(all, page, bodySize, 1), ...atEdge(all.toReversed(), page, bodySize, -1)]) {
      const candidate = candidateOf(page, line);
      pushTo(groups, `${Math.sign(candidate.inset)} ${candidate.offset} ${candidate.words}`, candidate);
    }
  }
  const recurring = [...groups.values()].flatMap((group) =>
    group.filter(({ inset, words, offset }) => {
      const alike = group.filter((other) => Math.abs(other.inset - inset) < 3).length;
      if (offset !== undefined) return alike > 1 || (offset === 0 && words === '');
      return alike >= Math.min(Math.max(2, pagesWithText.length * 0.3), 4);
    }),
  );

  const recurringLines = new Set(recurring.map(({ line }) => line));
  const bodies = [...lines].map(([page, all]) =>
    all.filter((line) => !recurringLines.has(line)).map((line) => insetOf(page, line)),
  );
  const running = recurring.filter(({ inset, offset }) => {
    const reaching = bodies.filter((body) =>
      body.some((other) => other * inset > 0 && Math.abs(other) < Math.abs(inset) + 2),
    );
    return offset !== undefined || reaching.length <= pagesWithText.length * 0.25;
  });
  for (const { page, line } of running) page.runs = page.runs.filter((run: TextRun) => !line.runs.includes(run));
  return running.map(({ words }) => words).filter((words) => words !== '');
}

export const isInMargin = (page: Page, run: TextRun): boolean => Math.abs(insetOf(page, run)) <= page.height * MARGIN;

const insetOf = ({ height }: Page, { baseline }: TextRun): number =>
  baseline < height / 2 ? baseline : baseline - height;

/** The first few lines from one edge, as far as the last clear gap among them. */
function atEdge(lines: readonly TextLine[], page: Page, bodySize: number, edge: 1 | -1): TextLine[] {
  let count = 0;
  for (const [at, line] of lines.slice(0, 4).entries()) {
    const inset = insetOf(page, line) * edge;
    if (inset < 0 || !isInMargin(page, line)) break;
    // Many company documents have their title and page number in a small table.
    if (line.rows && at === 0 && line.rows.length > 0 && line.rows.length <= 4) return [line];
    if (line.rows || line.size > bodySize * 1.25) break;
    const next = lines[at + 1];
    const gap = next ? Math.abs(next.baseline - line.baseline) : Infinity;
    const cells = cellsOf(line).length;
    // The head of a table also recurs on every page.
    if (next && cells > 1 && cells === cellsOf(next).length && gap < bodySize * 2.6 && at === 0 && edge > 0) break;
    if (gap > bodySize * 1.5 || (gap > bodySize && line.size < bodySize * 0.9)) count = at + 1;
  }
  return lines.slice(0, count);
}

function candidateOf(page: Page, line: TextLine): Candidate {
  let offset: number | undefined;
  const cells = line.rows ? [...new Set(line.rows.flat())] : cellsOf(line).map((cell) => cell.text);
  const numbered = cells.findLastIndex((text) => PAGE_NUMBER.test(text));
  const words = cells.map((text, at) =>
    at !== numbered
      ? text
      : text.replace(PAGE_NUMBER, (whole, number: string) => {
          const printed = Number(number) || ROMAN.indexOf(number.toLowerCase()) + 1;
          // A year is part of the words.
          if (printed === 0 || printed - page.number > 1000) return whole;
          offset = printed - page.number;
          return '';
        }),
  );
  return { page, line, inset: insetOf(page, line), words: words.join(' ').trim(), offset };
}

const ROMAN = 'i ii iii iv v vi vii viii ix x xi xii'.split(' ');
