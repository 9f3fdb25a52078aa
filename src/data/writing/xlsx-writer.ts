import { type CellObject, utils, write } from '@e965/xlsx';
import { percentDigits, placesOf, signOf } from '../../kb/amounts.ts';
import { HornbookError } from '../../kb/errors.ts';
import { pastLimit } from '../../kb/limits.ts';
import type { NumberMark } from '../../kb/model.ts';
import { MAX_COLUMNS } from '../rows/grid.ts';
import type { StoredCell } from '../rows/stored-cell.ts';
import { beginsLikeFormula } from '../values/cell-text.ts';
import { digitsOf, percentText } from '../values/marked-numbers.ts';
import { unitOfFormat } from '../values/units.ts';
import type { OutputCell, RowWriter } from './row-writer.ts';
import { columnTyper, dateCell, type FileConventions, fitsNumberCell, numberCell } from './typed-columns.ts';

const MAX_ROWS = 1_048_576;
const MAX_CELL_LENGTH = 32_767;
/** SheetJS builds the whole file in memory, and these fit 1 GB. A text that is repeated counts once. */
const MAX_CELLS = 3_000_000;
const MAX_TEXTS = 800_000;
const MAX_CHARACTERS = 30_000_000;

const TYPES = { number: 'n', date: 'n', time: 'n', boolean: 'b', error: 'e', text: 's' } as const;

const refusal = (reason: string) => new HornbookError(`${reason}; write CSV or JSON Lines`);

const asText = (text: string, format?: string): StoredCell => ({
  kind: 'text',
  value: text,
  // Otherwise it would become a formula as soon as someone edits the cell.
  format: beginsLikeFormula(text) ? '@' : format,
});

/** The most decimals that a format shows. */
const MAX_PLACES = 15;

/** A format that shows every decimal, since nothing is rounded unless a rule says so. */
function formatOf(digits: string, { unit, currency }: NumberMark): string {
  const own = (unit === 'percent' ? percentDigits(digits) : digits).split('.')[1]?.length ?? 0;
  const places = Math.min(MAX_PLACES, unit === 'percent' ? own : Math.max(own, placesOf(currency)));
  const decimals = places > 0 ? `.${'0'.repeat(places)}` : '';
  if (unit === 'percent') return `0${decimals}%`;
  const sign = currency && signOf(currency);
  return `${sign ? `[$${sign}]${sign === currency ? '\\ ' : ''}` : ''}#,##0${decimals}`;
}

function resultCell({ text, kind, mark }: OutputCell): StoredCell {
  if (kind === 'boolean') return { kind, value: text === 'true', format: undefined };
  const digits = kind === 'number' && mark?.unit && digitsOf({ $decimal: text });
  if (digits && fitsNumberCell(digits)) return { kind, value: Number(digits), format: formatOf(digits, mark) };
  if (digits && mark.unit === 'percent') return asText(percentText(digits));
  if (kind === 'number' && fitsNumberCell(text))
    return { kind, value: Number(text), format: /^-?\d{12,15}$/.test(text) ? '0' : undefined };
  return (kind === 'date' && dateCell(text, undefined)) || asText(text);
}

/** A fact has the value that it was read as, in the format in which it was written. */
function factCell(text: string, read: OutputCell): StoredCell {
  const cell = resultCell(read);
  if (cell.kind !== 'number' && cell.kind !== 'date') return cell;
  const candidates =
    cell.kind === 'number'
      ? [numberCell(text, 'point'), numberCell(text, 'comma')]
      : [dateCell(text, 'day-first'), dateCell(text, 'month-first')];
  const written = candidates.find((way) => way && way.value === cell.value);
  const lacksSign = read.mark?.unit && !unitOfFormat(written?.format ?? '');
  return written && !lacksSign ? written : cell;
}

function storedFor(cell: OutputCell): StoredCell {
  const { text, stored, read } = cell;
  const isDayCount = read?.kind === 'date' && stored?.kind === 'number';
  if (read && (!stored || stored.kind === 'text' || isDayCount)) return factCell(text, read);
  return stored?.kind === 'text' ? asText(String(stored.value), stored.format) : (stored ?? resultCell(cell));
}

/** Holds every row until the end, as SheetJS must. At least `rowCount` will come, besides the headings. */
export function xlsxWriter(rowCount: number, conventions: FileConventions): RowWriter {
  if (rowCount >= MAX_ROWS) throw refusal(`a workbook holds ${MAX_ROWS - 1} rows, and there are ${rowCount}`);
  const data: CellObject[][] = [];
  /** By column and row, the cells of a text file. Only the whole column can show whether they are numbers or dates. */
  const untyped: string[][] = [];
  const widths: number[] = [];
  const texts = new Map<string, CellObject>();
  let characters = 0;

  /** Cells with the same text are one object, which saves most of the memory that a column of choices takes. */
  function textCell(text: string, format: string | undefined, r: number, c: number): CellObject {
    const known = texts.get(text);
    if (known && known.z === format) return known;
    // SheetJS does not escape text such as `_x0041_`, which a reader would take for the character with that code.
    const v = text.replace(/_(?=x[\dA-F]{4}_)/gi, '_x005F_');
    if (v.length > MAX_CELL_LENGTH)
      throw refusal(`cell ${utils.encode_cell({ r, c })} would hold more text than a workbook allows`);
    characters += known ? 0 : v.length;
    if (characters > MAX_CHARACTERS) throw refusal(pastLimit('the workbook', MAX_CHARACTERS, 'characters of text'));
    if (!known && texts.size === MAX_TEXTS) throw refusal(pastLimit('the workbook', MAX_TEXTS, 'different texts'));
    const cell: CellObject = { t: 's', v, z: format };
    texts.set(text, cell);
    return cell;
  }

  function put({ kind, value, format }: StoredCell, r: number, c: number): void {
    (data[r] as CellObject[])[c] =
      kind === 'text' ? textCell(String(value), format, r, c) : { t: TYPES[kind], v: value, z: format };
  }

  function add(cells: OutputCell[]): void {
    if (cells.length > MAX_COLUMNS)
      throw refusal(`a workbook holds ${MAX_COLUMNS} columns, and there are ${cells.length}`);
    if (Math.max(rowCount, data.length) * cells.length > MAX_CELLS)
      throw refusal(pastLimit('the workbook', MAX_CELLS, 'cells'));
    const r = data.push(new Array(cells.length)) - 1;
    for (const [c, cell] of cells.entries()) {
      if (cell.text === '') continue;
      // A number or date that is too wide for its column shows as ####.
      widths[c] = Math.max(
        widths[c] ?? 0,
        cell.text.length + (cell.stored?.format || (cell.read ?? cell).mark ? 8 : 3),
      );
      if (cell.kind !== 'kept' || cell.read || cell.stored) put(storedFor(cell), r, c);
      else {
        untyped[c] ??= [];
        untyped[c][r] = cell.text;
      }
    }
  }

  return {
    isTyped: true,
    write(rows) {
      rows.forEach(add);
      return new Uint8Array();
    },
    end() {
      untyped.splice(0).forEach((column, c) => {
        const typed = columnTyper(column.filter(Boolean), conventions);
        column.forEach((text, r) => void put(typed(text) ?? asText(text), r, c));
      });
      texts.clear();
      const sheet = {
        '!data': data,
        '!ref': utils.encode_range({ r: 0, c: 0 }, { r: data.length - 1, c: (data[0]?.length ?? 1) - 1 }),
        '!cols': Array.from(widths, (width = 0) => ({ wch: Math.min(40, Math.max(14, width)) })),
      };
      const book = utils.book_new(sheet, 'Decisions');
      return write(book, { type: 'buffer', bookType: 'xlsx', bookSST: true, compression: true });
    },
  };
}
