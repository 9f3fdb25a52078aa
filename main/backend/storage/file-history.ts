import { join } from 'node:path';
import { z } from 'zod';
import { Counts } from '../../../src/util/collections.ts';
import type { FileMove, FileVersion } from '../../protocol/files.ts';
import { HttpError } from '../http/http-error.ts';
import { digest } from './digest.ts';
import { RecordStore } from './record-store.ts';

const FORMAT = {
  name: 'hornbook-history',
  noun: 'earlier version',
  schema: z.object({ path: z.string(), text: z.string() }),
};

const LIMITS = { versionsOfFile: 50, bytesOfProject: 50_000_000 };

/** A record is named PATH_DIGEST-TIME-ORIGIN-TEXT_DIGEST, so that listing versions reads no file. */
const NAME = /^([\da-f]+)-(\d+)-(saved|found|unsaved)-([\da-f]+)$/;

const short = (text: string): string => digest(text).slice(0, 16);

/** Earlier versions of one project's files. The oldest make room for new ones. */
export class FileHistory {
  readonly #store: RecordStore<z.infer<typeof FORMAT.schema>>;
  readonly #limits: typeof LIMITS;

  constructor(settingsFolder: string, project: string, limits = LIMITS) {
    this.#store = new RecordStore(join(settingsFolder, 'history', project), FORMAT);
    this.#limits = limits;
  }

  async add(path: string, text: string, origin: FileVersion['origin']): Promise<void> {
    const [file, content] = [short(path), short(text)];
    const records = await this.#records();
    const latest = records.find((record) => record.file === file);
    if (latest?.content === content && (origin !== 'saved' || latest.origin === origin)) return;
    // Two versions may come within a millisecond, and a clock may be put back.
    const at = Math.max(Date.now(), (records[0]?.at ?? 0) + 1);
    await this.#store.write(`${file}-${at}-${origin}-${content}`, { path, text });
    await this.#prune();
  }

  async versions(path: string): Promise<FileVersion[]> {
    const wanted = short(path);
    return (await this.#records()).flatMap(({ id, file, at, origin }) => (file === wanted ? { id, at, origin } : []));
  }

  async text(id: string): Promise<string> {
    const record = await this.#store.read(id);
    if (!record) throw new HttpError(404, 'That version is no longer kept.');
    return record.text;
  }

  async applyMoves(moves: readonly FileMove[]): Promise<void> {
    const renamed = new Map(moves.map(({ from, to }) => [short(from), short(to)]));
    for (const { id, file } of await this.#records()) {
      const now = renamed.get(file);
      if (now) await this.#store.rename(id, id.replace(file, now));
    }
  }

  async #records() {
    const records = (await this.#store.list()).flatMap(({ id, bytes }) => {
      const [, file, at, origin, content] = NAME.exec(id) ?? [];
      return file ? { id, bytes, file, at: Number(at), origin: origin as FileVersion['origin'], content } : [];
    });
    return records.sort((a, b) => b.at - a.at);
  }

  async #prune(): Promise<void> {
    const counts = new Counts<string>();
    let total = 0;
    for (const [rank, { id, file, bytes }] of (await this.#records()).entries()) {
      const fits = counts.add(file) <= this.#limits.versionsOfFile && total + bytes <= this.#limits.bytesOfProject;
      // The last save and what it replaced stay, however large.
      if (fits || rank < 2) total += bytes;
      else await this.#store.remove(id);
    }
  }
}
