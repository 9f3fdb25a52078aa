import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

interface NativeHash {
  update(text: string): unknown;
  digest(form: 'hex'): string;
}

interface Host {
  process?: { getBuiltinModule?(name: 'crypto'): { createHash?(name: 'sha256'): NativeHash } | undefined };
}

/** For fewer characters, to load the host's hash takes longer than to do without. */
const LONG = 500_000;

/**
 * The SHA-256 of a text that comes in pieces. The web's own is asynchronous, so it is worked out in JavaScript, unless the
 * text is long and the host lends one as Node does, which is five times as quick.
 */
export function sha256Of(pieces: Iterable<string>, aboutAsLong: number): string {
  const native =
    aboutAsLong >= LONG && (globalThis as Host).process?.getBuiltinModule?.('crypto')?.createHash?.('sha256');
  if (native) {
    for (const piece of pieces) native.update(piece);
    return native.digest('hex');
  }
  const hash = sha256.create();
  for (const piece of pieces) hash.update(utf8ToBytes(piece));
  return bytesToHex(hash.digest());
}
