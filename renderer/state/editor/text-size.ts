import type { OpenFile } from '../project/store.ts';

interface TextSize {
  /** Wrapping would break up its grid. */
  hasWideTable: boolean;
  /** Working out its folds after each edit would hold up typing. */
  isLong: boolean;
}

const WIDE = 90;
const LONG = 10_000;
const ROW = /[ \t]*\|/y;

const extents = new WeakMap<OpenFile, TextSize>();

/** This runs at every key, so it makes no string for each line. */
export function textSizeOf(file: OpenFile | undefined): TextSize {
  const known = file && extents.get(file);
  if (known) return known;
  const text = file?.text ?? '';
  let [lines, hasWideTable] = [0, false];
  for (let start = 0; start < text.length; lines++) {
    const next = text.indexOf('\n', start) + 1 || text.length;
    ROW.lastIndex = start;
    hasWideTable ||= next - start > WIDE && file?.kind === 'rules' && ROW.test(text);
    start = next;
  }
  const extent = { hasWideTable, isLong: lines > LONG };
  if (file) extents.set(file, extent);
  return extent;
}
