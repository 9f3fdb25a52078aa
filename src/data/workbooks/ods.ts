/**
 * Reads OpenDocument spreadsheets. SheetJS is not used for them: it drops a number format that is set for a whole column,
 * so 12.5% could not be told from 0.125, and it does not say which sheets are hidden.
 */
import { HornbookError } from '../../kb/errors.ts';
import type { FindPart } from '../office/office-package.ts';
import { child, type Element, parseXml } from '../office/xml.ts';
import { MAX_COLUMNS } from '../rows/grid.ts';
import type { Epoch } from '../values/written-date.ts';
import { odsCell } from './ods-cells.ts';
import { OdsStyles } from './ods-styles.ts';
import {
  cellCost,
  damagedArchive,
  MAX_UNPACKED_BYTES,
  MAX_WORKBOOK_CELLS,
  notAWorkbook,
  PASSWORD_PROTECTED,
  type SheetCells,
  tooLarge,
  type Workbook,
  type WorkbookSheet,
} from './workbook.ts';

type OdsSheet = WorkbookSheet & SheetCells;

/** The elements that hold a cell's text. */
const HOLDS_TEXT = new Set(['p', 'span', 'a', 'ruby', 'ruby-base']);
const TEXT_OF: Record<string, string> = { tab: '\t', 'line-break': '\n', 'ruby-text': '' };

function repeats({ attributes }: Element, attribute: string): number {
  const count = Number(attributes[attribute] ?? 1);
  if (!Number.isInteger(count) || count < 1) throw damagedArchive();
  return count;
}

const emptySheet = () => ({ rows: [], merges: [], nextRow: 0, columnStyles: [] });

/** Builds the sheets from the elements of `content.xml` as each one closes, so that the whole tree is never in memory. */
class ContentReader {
  readonly styles = new OdsStyles();
  readonly sheets: OdsSheet[] = [];
  epoch: Epoch = 1900;
  #sheet: SheetCells & { nextRow: number; columnStyles: (string | undefined)[] } = emptySheet();
  #cellCount = 0;
  #spaceCount = 0;

  /** Whether the element has been used, and can be dropped. */
  consume(element: Element, ancestors: readonly Element[]): boolean {
    const { name, attributes } = element;
    const parent = ancestors.at(-1);
    if (parent && HOLDS_TEXT.has(parent.name)) {
      parent.text += name === 's' ? this.#spaces(repeats(element, 'c')) : (TEXT_OF[name] ?? element.text);
      return true;
    }
    // Links and drawings have tables of their own.
    const isInSheet = () => ancestors.findLast((_, at) => ancestors[at + 1]?.name === 'table')?.name === 'spreadsheet';
    if (name === 'table-row' && isInSheet()) this.#addRow(element);
    else if (name === 'table-column' && isInSheet()) this.#addColumn(element);
    else if (name === 'automatic-styles') this.styles.add(element);
    else if (name === 'null-date') this.epoch = attributes['date-value']?.startsWith('1904') ? 1904 : 1900;
    else if (name === 'table' && parent?.name === 'spreadsheet') {
      const hidden = this.styles.isHiddenSheet(attributes['style-name']);
      this.sheets.push({ ...this.#sheet, name: attributes.name ?? '', hidden });
      this.#sheet = emptySheet();
    } else return false;
    return true;
  }

  #spaces(count: number): string {
    this.#spaceCount += count;
    if (this.#spaceCount > MAX_UNPACKED_BYTES) throw tooLarge(MAX_UNPACKED_BYTES, 'bytes when unpacked');
    return ' '.repeat(count);
  }

  #addColumn(column: Element): void {
    const { columnStyles } = this.#sheet;
    const start = columnStyles.length;
    columnStyles.length = Math.min(start + repeats(column, 'number-columns-repeated'), MAX_COLUMNS);
    columnStyles.fill(column.attributes['default-cell-style-name'], start);
  }

  /** A row or cell may stand for a million like it. Those that are empty are only counted past. */
  #addRow(row: Element): void {
    const { rows, merges, columnStyles, nextRow: r } = this.#sheet;
    const rowCount = repeats(row, 'number-rows-repeated');
    const cells: SheetCells['rows'][number] = [];
    let next = 0;
    for (const element of row.children) {
      if (element.name !== 'table-cell' && element.name !== 'covered-table-cell') continue;
      const start = next;
      next += repeats(element, 'number-columns-repeated');
      const rowsSpanned = repeats(element, 'number-rows-spanned');
      if (rowsSpanned > 1) merges.push({ s: { r, c: start }, e: { r: r + rowsSpanned - 1, c: start } });
      const ownStyle = element.attributes['style-name'] ?? row.attributes['default-cell-style-name'];
      for (let c = start; c < Math.min(next, MAX_COLUMNS); c++) {
        const cell = odsCell(element, this.styles.formatOf(ownStyle ?? columnStyles[c]), this.epoch);
        if (!cell || (cell.v === '' && !cell.f)) break;
        this.#cellCount += rowCount * cellCost(c - cells.length);
        cells[c] = cell;
      }
      if (this.#cellCount > MAX_WORKBOOK_CELLS) throw tooLarge(MAX_WORKBOOK_CELLS, 'cells');
    }
    this.#sheet.nextRow += rowCount;
    if (cells.length === 0) return;
    if (r > MAX_WORKBOOK_CELLS) throw tooLarge(MAX_WORKBOOK_CELLS, 'rows');
    for (let at = r; at < r + rowCount; at++) rows[at] = cells;
  }
}

/** All sheets lie in one part of the archive, so they are all read here and all count against the limits. */
export async function openOds(partAt: FindPart): Promise<Workbook<OdsSheet>> {
  let size = 0;
  async function textOf(path: string): Promise<string> {
    size += partAt(path)?.size ?? 0;
    if (size > MAX_UNPACKED_BYTES) throw tooLarge(MAX_UNPACKED_BYTES, 'bytes when unpacked');
    return new TextDecoder().decode(await partAt(path)?.unpack());
  }
  if ((await textOf('META-INF/manifest.xml')).includes('encryption-data')) throw new HornbookError(PASSWORD_PROTECTED);
  if (!partAt('content.xml')) throw notAWorkbook('an incomplete OpenDocument file');

  const reader = new ContentReader();
  const styles = parseXml((await textOf('styles.xml')) || '<none/>');
  reader.styles.add(child(styles, 'styles'));
  const content = parseXml(await textOf('content.xml'), (element, ancestors) => reader.consume(element, ancestors));
  if (!styles || !content) throw damagedArchive();
  if (reader.sheets.length === 0) throw notAWorkbook('an OpenDocument text or presentation');
  return { epoch: reader.epoch, sheets: reader.sheets, read: async (sheets) => sheets };
}
