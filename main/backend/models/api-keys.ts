import { createHash } from 'node:crypto';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../../../src/disk/atomic-write.ts';
import { failAt } from '../../../src/disk/file-error.ts';
import { addressNamedInEnvironment, keyInEnvironment } from '../../../src/llm/environment.ts';
import { type ModelDestination, PROVIDERS } from '../../../src/llm/providers.ts';
import type { ModelAccess } from '../../protocol/models.ts';
import { destinationId } from './destinations.ts';

/** Encryption under a secret that the operating system guards. */
export interface KeyStore {
  isAvailable(): Promise<boolean>;
  encrypt(text: string): Promise<Buffer>;
  /** `stale` means that the system has changed its secret, so the text should be encrypted again. */
  decrypt(encrypted: Buffer): Promise<{ text: string; stale: boolean }>;
}

/** The API keys. Each is stored for one destination, and is never given to another. */
export class ApiKeys {
  readonly #folder: string;
  readonly #store: KeyStore | undefined;
  readonly #inMemory = new Map<string, string>();

  constructor(folder: string, store: KeyStore | undefined) {
    this.#folder = folder;
    this.#store = store;
  }

  async find(destination: ModelDestination): Promise<{ key?: string; kept: ModelAccess['key'] }> {
    const inMemory = this.#inMemory.get(destinationId(destination));
    if (inMemory) return { key: inMemory, kept: 'memory' };
    const stored = await this.#read(destination);
    if (stored) return { key: stored, kept: 'key-store' };

    const { provider, address } = destination;
    const key = keyInEnvironment(provider);
    const isTrustedAddress =
      address === PROVIDERS[provider].ownAddress || address === addressNamedInEnvironment(provider);
    return key && isTrustedAddress ? { key, kept: 'environment' } : { kept: 'none' };
  }

  async set(destination: ModelDestination, key: string): Promise<void> {
    // Otherwise an older key could come back at the next launch.
    await this.forget(destination);
    const isStored = await this.#write(destination, key).catch(() => false);
    if (!isStored) this.#inMemory.set(destinationId(destination), key);
  }

  async forget(destination: ModelDestination): Promise<void> {
    this.#inMemory.delete(destinationId(destination));
    const file = this.#fileOf(destination);
    if (this.#store) await rm(file, { force: true }).catch(failAt(file));
  }

  #fileOf(destination: ModelDestination): string {
    return join(this.#folder, createHash('sha256').update(destinationId(destination)).digest('hex'));
  }

  // The destination is encrypted together with the key, so that renaming a file cannot send the key elsewhere.
  async #write(destination: ModelDestination, key: string): Promise<boolean> {
    if (!this.#store || !(await this.#store.isAvailable())) return false;
    const encrypted = await this.#store.encrypt(`${destinationId(destination)}\n${key}`);
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    await writeAtomically(this.#fileOf(destination), encrypted);
    return true;
  }

  async #read(destination: ModelDestination): Promise<string | undefined> {
    if (!this.#store) return undefined;
    try {
      const { text, stale } = await this.#store.decrypt(await readFile(this.#fileOf(destination)));
      const prefix = `${destinationId(destination)}\n`;
      if (!text.startsWith(prefix)) return undefined;
      const key = text.slice(prefix.length);
      if (stale) await this.#write(destination, key).catch(() => false);
      return key;
    } catch {
      // The file is missing, locked, or from another computer. In each case the user is asked for a key.
      return undefined;
    }
  }
}
