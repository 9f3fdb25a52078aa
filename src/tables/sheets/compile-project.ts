import type { SheetReader } from '../../language/check/sheets.ts';
import { type Compilation, compileSources } from '../../language/compile.ts';
import type { Source } from '../../language/syntax/diagnostic.ts';
import { openTableSheet } from './read-sheet.ts';

type Opened = Map<string, { content: string; opened: ReturnType<SheetReader> }>;

/** The sheets of the last compilation. The studio compiles at each keystroke, and a sheet seldom changes. */
let last: Opened = new Map();

/** Compiles rules along with the sheets that their sources carry. */
export function compileProject(sources: readonly Source[]): Compilation {
  const used: Opened = new Map();
  const compilation = compileSources(sources, (file, options, columns) => {
    const { path, content } = file;
    const key = JSON.stringify([path, options, columns]);
    const known = last.get(key);
    const entry = known?.content === content ? known : { content, opened: openTableSheet(file, options, columns) };
    used.set(key, entry);
    return entry.opened;
  });
  // A table is left out while its statement is half typed, and its sheet is wanted again a moment later.
  if (used.size > 0 || compilation.kb) last = used;
  return compilation;
}
