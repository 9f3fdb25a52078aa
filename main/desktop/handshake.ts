/** Set by the command line for the app it starts, which then reports on standard output that its window is up. */
export const REPORT_VARIABLE = 'HORNBOOK_REPORT_WINDOW';
export const WINDOW_IS_UP = 'hornbook: window is up';

/** The path among a launch's arguments. Unpackaged, the first plain argument is the app itself. */
export function pathAmong(argv: readonly string[], packaged: boolean): string | undefined {
  return argv.slice(1).filter((argument) => !argument.startsWith('-'))[packaged ? 0 : 1];
}
