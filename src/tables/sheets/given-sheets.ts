import { isDelimitedName, refusedName } from '../../data/sheets/sheet-names.ts';
import { placesOfSheet, sheetUsesIn } from '../../language/sheet-uses.ts';
import type { SheetFile, SheetUse, Source } from '../../language/syntax/diagnostic.ts';
import { ticked } from '../../util/wording.ts';

/** Parts the files that a program hands over into rules, each with the CSV files that its tables are kept in. */
export function withGivenSheets(files: readonly Source[]): Source[] {
  const given = new Map(
    files.filter(({ path }) => isDelimitedName(path)).map(({ path, text }) => [path.replace(/^\.\//, ''), text]),
  );
  const sheetFor = (use: SheetUse): SheetFile => {
    const path = placesOfSheet({ ...use, rules: use.rules.replace(/^\.\//, '') }).find((place) => given.has(place));
    if (path !== undefined) return { ...use, path, kind: 'text', content: given.get(path) ?? '' };
    const help = isDelimitedName(use.name)
      ? 'add its { path, text } to them'
      : 'only a CSV file can be given as text, so export these rules with the command line';
    const content = refusedName(use) ?? `${ticked(use.name)} is not among the sources; ${help}`;
    return { ...use, path: use.name, kind: 'fault', content };
  };
  return files
    .filter(({ path }) => !isDelimitedName(path))
    .map(({ path, text }) => ({ path, text, sheets: sheetUsesIn([{ path, text }]).map(sheetFor) }));
}
