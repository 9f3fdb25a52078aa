import { HornbookError } from '../../../src/kb/errors.ts';

/** A request that is turned down with a status of its own. Any other `HornbookError` is answered with 422. */
export class HttpError extends HornbookError {
  readonly status: 400 | 403 | 404 | 409;

  constructor(status: HttpError['status'], message: string) {
    super(message);
    this.status = status;
  }
}

/** The message for an error that is a bug, and not a refusal. */
export const internalFault = (error: Error): string => `Something went wrong inside Hornbook: ${error.message}`;
