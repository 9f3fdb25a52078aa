import { HOW_TO_SETTLE, type Settling } from '../../../src/data/values/options.ts';

const adviceFor = (by: Settling): string =>
  by === 'yearsFrom' ? 'otherwise choose where this file’s two-digit years lie' : 'say how this file writes them';

/** Rewrites advice that names command-line flags, so that it names the controls of the studio. */
export const withoutFlags = (message: string): string =>
  (Object.keys(HOW_TO_SETTLE) as Settling[])
    .reduce((text, by) => text.replaceAll(HOW_TO_SETTLE[by], adviceFor(by)), message)
    .replace(/--sheet\b/, 'the Sheet option')
    .replace('give --group-by', 'set Group by to');
