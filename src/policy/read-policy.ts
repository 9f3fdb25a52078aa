import { decode } from '../cases/reading/encodings.ts';
import { HornbookError } from '../kb/errors.ts';

export interface ReadPolicy {
  /** Plain text or Markdown. */
  text: string;
  /** What the reader should know about how the file was read. */
  notes: string[];
}

/** Rejects with a `HornbookError` that names the file and says what is wrong with it. */
export async function readPolicy(name: string, bytes: Uint8Array): Promise<ReadPolicy> {
  const { text } = decode(bytes, name);
  if (text.trim() === '') throw new HornbookError(`${name}: this file is empty`);
  return { text, notes: [] };
}
