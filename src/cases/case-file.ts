import type { DataFile, DataFormat } from '../data/files/data-file.ts';
import { sniffFile } from '../data/files/sniff.ts';
import { type FileItem, jsonLines, listItems } from '../data/rows/objects.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import type { CompiledKb } from '../kb/model.ts';
import { type Case, refuseManyCases } from './case.ts';
import { areListedCases, listedCases } from './listed-cases.ts';
import { type RowCases, rowCases } from './row-cases.ts';

export interface CaseFile {
  path: string;
  format: DataFormat;
  cases: Case[];
  /** What was ignored or settled while reading, each said once. */
  notes: string[];
  /** Present when the cases are rows under headings, rather than a list of `{ name, facts, expect }`. */
  table?: Omit<RowCases, 'cases' | 'notes'>;
}

async function itemsOf(file: DataFile, format: DataFormat, kb: CompiledKb): Promise<FileItem[] | undefined> {
  // The keys of a lone case must not be taken for a wrapper around a list.
  const fields = [
    ...kb.inputs,
    ...kb.variables,
    ...['facts', 'expect'].map((name) => ({ name, type: { kind: 'open' as const } })),
  ];
  if (format === 'json' || format === 'yaml') {
    const items = await listItems(file, format, fields);
    refuseManyCases(file.name, items.length);
    // A file of nothing but comments holds one null.
    return items.length === 1 && items[0]?.written === null ? [] : items;
  }
  if (format !== 'jsonl') return undefined;
  const items: FileItem[] = [];
  for await (const batch of jsonLines(file)) for (const item of batch) refuseManyCases(file.name, items.push(item));
  return items;
}

/** Reads cases in any format. Throws a `HornbookError` if the file as a whole cannot be used. */
export async function readCaseFile(file: DataFile, kb: CompiledKb, options: ReadingOptions = {}): Promise<CaseFile> {
  const format = await sniffFile(file);
  const items = await itemsOf(file, format, kb);
  if (items && (items.length === 0 || areListedCases(items, kb)))
    return { path: file.name, format, ...listedCases(items, kb, { ...options, isHandWritten: format === 'yaml' }) };
  const { cases, notes, ...table } = await rowCases(file, kb, options);
  return { path: file.name, format, cases, notes, table };
}
