import { sha256 } from '@noble/hashes/sha2.js';

interface NativeHash {
  update(text: string): unknown;
  digest(form: 'hex'): string;
}

interface Host {
  process?: { getBuiltinModule?(name: 'crypto'): { createHash?(name: 'sha256'): NativeHash } | undefined };
}

/** Below this many characters, loading the host's hash takes longer than hashing in JavaScript. */
const LONG = 500_000;

/**
 * The SHA-256 of a text that comes in pieces. Web Crypto is asynchronous, so it is computed in JavaScript, unless the
 * text is long and the host is Node, whose own is five times as quick.
 */
export function sha256Of(pieces: Iterable<string>, roughLength: number): string {
  const native =
    roughLength >= LONG && (globalThis as Host).process?.getBuiltinModule?.('crypto')?.createHash?.('sha256');
  if (native) {
    for (const piece of pieces) native.update(piece);
    return native.digest('hex');
  }
  const hash = sha256.create();
  for (const piece of pieces) hash.update(new TextEncoder().encode(piece));
  // The package's own helper for this would add to the size of the runtime.
  return Array.from(hash.digest(), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
