import { compileSources } from '../../src/language/compile.ts';
import { tableContextOf } from '../../src/tables/new-table.ts';
import { tablesIn } from '../../src/tables/table-text.ts';

export function contextFor(text, loops = []) {
  const sources = [{ path: 'a.rules', text }];
  return tableContextOf(sources, compileSources(sources).outline, loops);
}

export const tableIn = (text) => tablesIn(text)[0];
