import type { Field } from '../../kb/model.ts';
import type { DataFile, DataFormat } from '../files/data-file.ts';
import { sniffFile } from '../files/sniff.ts';
import { openDelimited } from '../rows/delimited.ts';
import { headingsIn } from '../rows/grid.ts';
import { jsonLines, listItems } from '../rows/objects.ts';
import { gridSheet } from './grid-sheet.ts';
import { keysIn, objectSheet } from './object-sheet.ts';
import type { Sheet, SheetOptions } from './sheet.ts';

async function openGrid(file: DataFile, format: DataFormat, fields: readonly Field[], { sheet }: SheetOptions) {
  if (format !== 'workbook') return openDelimited(file, fields, format === 'tsv' ? '\t' : ',');
  return (await import('../workbooks/open-workbook.ts')).openWorkbookGrid(file, fields, sheet);
}

/** Opens a file of rows. It is read through once here, so that a late value can settle how an early one is read. */
export async function openSheet(file: DataFile, fields: readonly Field[], options: SheetOptions = {}): Promise<Sheet> {
  const format = file.live ? 'jsonl' : await sniffFile(file);
  if (format === 'json' || format === 'jsonl' || format === 'yaml') return objectSheet(file, format, fields, options);
  return gridSheet(file.name, await openGrid(file, format, fields, options), fields, options);
}

/** The headings of a file, without reading all its rows. Of JSON Lines, they are the keys of the first lines. */
export async function headingsOf(file: DataFile, fields: readonly Field[], options: SheetOptions): Promise<string[]> {
  const format = await sniffFile(file);
  if (format === 'json' || format === 'yaml') return keysIn([await listItems(file, format, fields)]);
  if (format === 'jsonl') {
    for await (const items of jsonLines(file)) if (items.length > 0) return keysIn([items]);
    return [];
  }
  const { header } = await openGrid(file, format, fields, options);
  return header ? headingsIn(header.row) : [];
}
