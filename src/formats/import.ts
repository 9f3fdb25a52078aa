import { HornbookError } from '../kb/errors.ts';
import { isRecord, parseJson } from '../kb/json.ts';
import { importBrr } from './brr/import-brr.ts';
import { isBrr, readBrrJson } from './brr/read-json.ts';
import { isListing, readListing } from './brr/read-listing.ts';
import { importDmn } from './dmn/import-dmn.ts';
import type { Imported } from './importing/imported.ts';
import { compileText } from './importing/partial-import.ts';
import { readOwnExport } from './own-export.ts';

async function read(text: string, asOneFile: boolean): Promise<Imported> {
  if (text.trim() === '') throw new HornbookError('this file is empty');
  if (/^\s*</.test(text)) return importDmn(text);
  // An export may be nested more deeply than facts are.
  if (/^\s*\{\s*"format"\s*:\s*"hornbook"/.test(text)) return readOwnExport(text, asOneFile);
  if (/^\s*[[{]/.test(text)) {
    const content = parseJson(text);
    if (isRecord(content) && content.format === 'hornbook') return readOwnExport(text, asOneFile);
    if (isBrr(content)) return importBrr(readBrrJson(content));
  } else if (isListing(text)) return importBrr(readListing(text));
  throw new HornbookError('this is not a Hornbook export, a DMN model, or a BRR knowledge base, process or listing');
}

/**
 * Turns a file into rules, recognising its format by content. Throws a `HornbookError` if nothing can be carried over.
 * With `asOneFile`, the rows of sheets are written into their tables.
 */
export async function importRules(text: string, asOneFile = false): Promise<Imported> {
  const imported = await read(text, asOneFile);
  if (compileText(imported.rules, imported.sheets).kb?.rules.length) return imported;
  const reasons = imported.losses.map(({ element, reason }) => `${element}: ${reason}`);
  throw new HornbookError(
    [
      `this is ${imported.kind}, but ${reasons.length > 0 ? 'none of it can be carried over:' : 'it holds no rules'}`,
      ...reasons,
    ].join('\n'),
  );
}
