import { fileURLToPath } from 'node:url';

/** Set by the command line for the app it starts, which then reports on standard output that its window is up. */
export const REPORT_VARIABLE = 'HORNBOOK_REPORT_WINDOW';
export const WINDOW_IS_UP = 'hornbook: window is up';

/** The path among a launch's arguments. Unpackaged, the first plain argument is the app itself. */
export function pathAmong(argv: readonly string[], packaged: boolean): string | undefined {
  const given = argv.slice(1).filter((argument) => !argument.startsWith('-'))[packaged ? 0 : 1];
  try {
    // On Linux the desktop entry takes `%U`, for which a file manager may give an address.
    return given?.startsWith('file:/') ? fileURLToPath(given) : given;
  } catch {
    // One that names no file here is refused when it is opened, in the usual words.
    return given;
  }
}
