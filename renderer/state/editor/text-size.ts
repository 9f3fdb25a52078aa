import { cached } from '../../../src/util/cache.ts';
import type { OpenFile } from '../project/store.ts';

interface TextSize {
  /** If so, lines are not wrapped, which would break up the table. */
  hasWideTable: boolean;
  /** If so, folding is off, since finding the folds after each edit would slow typing. */
  isLong: boolean;
}

const WIDE = 90;
const LONG = 10_000;
const ROW = /[ \t]*\|/y;

const sizes = new WeakMap<OpenFile, TextSize>();

export const textSizeOf = (file: OpenFile | undefined): TextSize =>
  file ? cached(sizes, file, () => measure(file)) : { hasWideTable: false, isLong: false };

/** This runs at every key, so it does not split the text into lines. */
function measure({ text, kind }: OpenFile): TextSize {
  let [lines, hasWideTable] = [0, false];
  for (let start = 0; start < text.length; lines++) {
    const next = text.indexOf('\n', start) + 1 || text.length;
    ROW.lastIndex = start;
    hasWideTable ||= next - start > WIDE && kind === 'rules' && ROW.test(text);
    start = next;
  }
  return { hasWideTable, isLong: lines > LONG };
}
