import { printText } from '../../../src/kb/print.ts';
import { placedSheetUsesIn, placesOfSheet } from '../../../src/language/sheet-uses.ts';
import type { SheetFile, Source } from '../../../src/language/syntax/diagnostic.ts';
import { spliced } from '../../../src/util/splice.ts';

/** The way from the folder of one file to another file. */
function routeFrom(file: string, target: string): string {
  const [folders, steps] = [file.split('/').slice(0, -1), target.split('/')];
  while (folders.length > 0 && folders[0] === steps[0]) for (const each of [folders, steps]) each.shift();
  return '../'.repeat(folders.length) + steps.join('/');
}

/** The text with each table's `from` changed to name the same file after a move as before it. */
export function withMovedSheets(source: Source, sheets: readonly SheetFile[], moved: (path: string) => string): string {
  const rules = moved(source.path);
  const splices = placedSheetUsesIn([source]).flatMap(({ name, from, to }) => {
    const sheet = sheets.find((each) => each.rules === source.path && each.name === name && each.kind !== 'fault');
    const target = sheet && moved(sheet.path);
    // Only the first place is sure, since another file of that name may lie beside the rules where they are now.
    const leadsThere =
      (rules === source.path && target === sheet?.path) || placesOfSheet({ rules, name })[0] === target;
    return !target || leadsThere ? [] : { from, to, text: printText(routeFrom(rules, target)) };
  });
  return spliced(source.text, splices);
}
