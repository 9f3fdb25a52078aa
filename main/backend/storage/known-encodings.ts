import { join } from 'node:path';
import { z } from 'zod';
import { OFFERED_ENCODINGS, type OfferedEncoding } from '../../../src/data/files/encoding-choices.ts';
import { RecordStore } from './record-store.ts';

const FORMAT = {
  name: 'hornbook-encodings',
  noun: 'record of text encodings',
  schema: z.object({ files: z.array(z.object({ path: z.string(), encoding: z.enum(OFFERED_ENCODINGS) })) }),
};

/** Used in place of a project's id, for files that are picked in a window. Their path is a digest. */
export const PICKED_FILES = 'picked';

/** The encodings that the user has chosen for one project's files that are not UTF-8. */
export class KnownEncodings {
  readonly #store: RecordStore<z.infer<typeof FORMAT.schema>>;
  readonly #id: string;
  readonly #byPath = new Map<string, OfferedEncoding>();

  private constructor(settingsFolder: string, id: string) {
    this.#store = new RecordStore(join(settingsFolder, 'encodings'), FORMAT);
    this.#id = id;
  }

  /** Errors in reading or writing the record are ignored, since the user is then just asked again. */
  static async of(settingsFolder: string, id: string): Promise<KnownEncodings> {
    const known = new KnownEncodings(settingsFolder, id);
    const record = await known.#store.read(id).catch(() => undefined);
    for (const { path, encoding } of record?.files ?? []) known.#byPath.set(path, encoding);
    return known;
  }

  get = (path: string): OfferedEncoding | undefined => this.#byPath.get(path);

  async set(paths: readonly string[], encoding: OfferedEncoding): Promise<void> {
    for (const path of paths) this.#byPath.set(path, encoding);
    await this.#save();
  }

  async applyMoves(moves: readonly { from: string; to: string }[]): Promise<void> {
    for (const { from, to } of moves) {
      const encoding = this.#byPath.get(from);
      // The old path keeps its encoding too, for the file's earlier versions in git.
      if (encoding) await this.set([to], encoding);
    }
  }

  async clear(): Promise<void> {
    this.#byPath.clear();
    await this.#save();
  }

  async #save(): Promise<void> {
    const files = [...this.#byPath].map(([path, encoding]) => ({ path, encoding }));
    await this.#store.write(this.#id, { files }).catch(() => undefined);
  }
}
