import { HornbookError } from '../../../src/kb/errors.ts';

/** Why a file that the user picked could not be used. */
export function reasonForFile(error: unknown, verb = 'run'): string {
  if (error instanceof HornbookError) return error.message;
  if (error instanceof DOMException) return 'The file has changed or moved since you picked it. Pick it again.';
  return `Hornbook itself failed to ${verb} the file (${error}).`;
}
