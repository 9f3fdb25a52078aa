import { HOW_TO_SETTLE, type Settling } from '../../../src/data/values/options.ts';

const adviceFor = (by: Settling): string =>
  by === 'yearsFrom' ? 'otherwise choose where this file’s two-digit years lie' : 'say how this file writes them';

/** The reader's advice names options of the command line, for which the studio has controls. */
export const withoutFlags = (message: string): string =>
  (Object.keys(HOW_TO_SETTLE) as Settling[])
    .reduce((text, by) => text.replaceAll(HOW_TO_SETTLE[by], adviceFor(by)), message)
    .replace(/--sheet\b/, 'the Sheet option');
