/** Picks the size of a report's letters. No script may measure the page, so it goes by the average width of a letter. */

/** The room inside the margins, in points: the width of A4 and the height of Letter. */
const PAGE = { width: 527, height: 724 };
const LETTER_WIDTH = 0.445;
const LINE_HEIGHT = 1.2;

const SMALLEST_SIZE = 7;
export const COMFORTABLE_SIZE = 9;
const SIZES = [10, COMFORTABLE_SIZE, 8.5, 8, 7.5];

/** In points. It reads the lists as the report writes them, an item to a line. */
function heightOf(html: string, size: number): number {
  let lines = 2.2 * html.split('<h2>').length;
  for (const [, name, items = ''] of html.matchAll(/<ul class="(\w+)">(.*?)<\/ul>/gs)) {
    const columns = name === 'facts' ? Math.floor((PAGE.width / size + 2) / 23) : 1;
    for (const item of items.trim().split('\n')) {
      const margins = 2 + 1.8 * Number(/^<li[^>]*--depth:(\d+)/.exec(item)?.[1] ?? 0);
      const letters = item.replace(/<[^>]*>/g, '').replace(/&#\d+;/g, '.').length;
      lines += Math.ceil((letters * LETTER_WIDTH) / (PAGE.width / size / columns - margins)) / columns;
      if (name === 'working') lines += 0.2;
    }
  }
  return lines * size * LINE_HEIGHT;
}

/** The result keeps a larger size than the body. */
export const pagesOf = (result: string, body: string, size: number): number =>
  (30 + heightOf(result, Math.max(size, 9.5) * 1.1) + heightOf(body, size)) / PAGE.height;

/** The largest that takes no more pages than the smallest. An estimate that is just over a page may well fit on it. */
export function fontSizeFor(result: string, body: string): number {
  const pages = Math.max(1, Math.ceil(pagesOf(result, body, SMALLEST_SIZE) - 0.1));
  return SIZES.find((size) => pagesOf(result, body, size) <= pages * 0.97) ?? SMALLEST_SIZE;
}
