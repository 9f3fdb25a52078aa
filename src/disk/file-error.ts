import { HornbookError } from '../kb/errors.ts';
import { messageOf } from '../util/catching.ts';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of that path is a file, not a folder',
  EISDIR: 'this is a folder, not a file',
  EEXIST: 'something with this name already exists',
  EACCES: 'you do not have permission to use it',
  EPERM: 'you do not have permission to use it, or another program has it open',
  EBUSY: 'another program is using it; close it there and try again',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full; free some space and try again',
  EDQUOT: 'your share of the disk is full; free some space and try again',
  EFBIG: 'the file is larger than the disk allows',
  ENAMETOOLONG: 'the name is too long',
  ELOOP: 'its links lead round in a circle',
  EMFILE: 'too many files are open; close some programs and try again',
  EIO: 'the disk could not be read or written',
  ERR_FS_FILE_TOO_LARGE: 'the file is too large to read',
  ERR_STRING_TOO_LONG: 'the file is too large to read',
  ERR_INVALID_ARG_VALUE: 'this is not a possible file name',
};

/** The system's code for a failure, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Turns a failure of the file system into a message for the user. A `HornbookError` passes through. */
export function fileError(path: string, error: unknown): HornbookError {
  if (error instanceof HornbookError) return error;
  const reason = REASONS[errorCode(error) ?? ''] ?? messageOf(error);
  return new HornbookError(`${path}: ${reason}`, { cause: error });
}

/** For `.catch()`: rethrows a failure at `path` in plain words. */
export const failAt =
  (path: string) =>
  (error: unknown): never => {
    throw fileError(path, error);
  };

/** For `.catch()`: turns "no such file" into `undefined` and lets every other failure through. */
export function unlessMissing(error: unknown): undefined {
  if (errorCode(error) === 'ENOENT') return undefined;
  throw error;
}
