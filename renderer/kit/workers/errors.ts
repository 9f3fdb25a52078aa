// Comlink carries an error to another thread as a plain `Error`. With this handler, a `HornbookError` stays one.
import { type TransferHandler, transferHandlers } from 'comlink';
import { HornbookError } from '../../../src/kb/errors.ts';

const handler: TransferHandler<{ value: unknown }, { isForUser: boolean; message: string }> = {
  ...(transferHandlers.get('throw') as TransferHandler<{ value: unknown }, never>),
  serialize({ value: error }) {
    // The browser throws a DOMException when a picked file cannot be read.
    if (error instanceof DOMException)
      return [{ isForUser: true, message: 'The file has changed or moved since you picked it. Pick it again.' }, []];
    const isForUser = error instanceof HornbookError;
    return [{ isForUser, message: isForUser ? error.message : String(error) }, []];
  },
  deserialize({ isForUser, message }) {
    throw isForUser ? new HornbookError(message) : new Error(message);
  },
};

transferHandlers.set('throw', handler);
