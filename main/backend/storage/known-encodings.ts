import { join } from 'node:path';
import { z } from 'zod';
import { OFFERED_ENCODINGS, type OfferedEncoding } from '../../../src/data/files/encoding-choices.ts';
import { RecordStore } from './record-store.ts';

const FORMAT = {
  name: 'hornbook-encodings',
  noun: 'record of text encodings',
  schema: z.object({ files: z.array(z.object({ path: z.string(), encoding: z.enum(OFFERED_ENCODINGS) })) }),
};

/** Stands for a project's id, for the files that are chosen in a window. Those have a digest for a path. */
export const PICKED_FILES = 'picked';

/** What the user has said about the files of one project that are not UTF-8. */
export class KnownEncodings {
  readonly #shelf: RecordStore<z.infer<typeof FORMAT.schema>>;
  readonly #id: string;
  readonly #byPath = new Map<string, OfferedEncoding>();

  private constructor(settingsFolder: string, id: string) {
    this.#shelf = new RecordStore(join(settingsFolder, 'encodings'), FORMAT);
    this.#id = id;
  }

  /** A record that cannot be read or written costs only a question, so it never keeps a project from opening. */
  static async of(settingsFolder: string, id: string): Promise<KnownEncodings> {
    const known = new KnownEncodings(settingsFolder, id);
    const record = await known.#shelf.read(id).catch(() => undefined);
    for (const { path, encoding } of record?.files ?? []) known.#byPath.set(path, encoding);
    return known;
  }

  get = (path: string): OfferedEncoding | undefined => this.#byPath.get(path);

  async set(paths: readonly string[], encoding: OfferedEncoding): Promise<void> {
    for (const path of paths) this.#byPath.set(path, encoding);
    await this.#store();
  }

  async applyMoves(moves: readonly { from: string; to: string }[]): Promise<void> {
    for (const { from, to } of moves) {
      const encoding = this.#byPath.get(from);
      // The old name keeps its answer too, for the file's earlier versions in git.
      if (encoding) await this.set([to], encoding);
    }
  }

  async clear(): Promise<void> {
    this.#byPath.clear();
    await this.#store();
  }

  async #store(): Promise<void> {
    const files = [...this.#byPath].map(([path, encoding]) => ({ path, encoding }));
    await this.#shelf.write(this.#id, { files }).catch(() => undefined);
  }
}
