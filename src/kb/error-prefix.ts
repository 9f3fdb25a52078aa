import { HornbookError } from './errors.ts';

/** For `.catch()`: starts the message of a refusal with `prefix`, such as a file's name. A bug is thrown as it is. */
export function prefixError(prefix: string) {
  return (error: unknown): never => {
    throw error instanceof HornbookError ? new HornbookError(prefix + error.message) : error;
  };
}

/** Runs `read`, and starts the message of any refusal with the name of the file that it is about. */
export function withFileName<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    return prefixError(`${name}: `)(error);
  }
}
