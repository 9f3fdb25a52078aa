import { eastAsianWidth } from 'get-east-asian-width';

/** Made when first needed, since that takes as long as the rest of a small run. */
let segmenter: Intl.Segmenter | undefined;

function graphemesOf(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'grapheme' });
  return segmenter.segment(text);
}
const INVISIBLE = /^[\p{Default_Ignorable_Code_Point}\p{Mn}\p{Me}]+$/u;
const PICTURE = /\p{Emoji_Presentation}|\uFE0F/u;

/** How many columns a text takes in a font of fixed width. */
function widthOf(text: string): number {
  if (/^[ -\u00AC\u00AE-\u02FF]*$/.test(text)) return text.length;
  let width = 0;
  for (const { segment } of graphemesOf(text)) {
    if (!INVISIBLE.test(segment)) width += PICTURE.test(segment) ? 2 : eastAsianWidth(segment.codePointAt(0) ?? 0);
  }
  return width;
}

/** The width of each column's widest cell. */
export function columnWidths(rows: readonly (readonly string[])[]): number[] {
  const widths: number[] = [];
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 1, widthOf(cell));
  return widths;
}

/** Cells as `| a | b |` lines, without indentation, whose bars stand under each other. */
export function alignedRows(rows: readonly (readonly string[])[]): string[] {
  const widths = columnWidths(rows);
  const padded = (cell: string, at: number) => cell + ' '.repeat((widths[at] ?? 0) - widthOf(cell));
  return rows.map((row) => `| ${row.map(padded).join(' | ')} |`);
}
