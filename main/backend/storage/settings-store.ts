import { mkdir, readFile, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { failAt, fileError, unlessMissing } from '../../../src/disk/file-error.ts';
import { writeTextFile } from '../../../src/disk/text-file.ts';
import { createQueue } from '../../../src/util/queue.ts';
import { tryParseJson } from '../../../src/util/try-parse-json.ts';
import { settingsSchema } from '../../protocol/api.ts';

const VERSION = 1;

// Loose, so that keys added by a later release of the same format survive being saved by this one.
const storedSchema = z.looseObject({
  version: z.literal(VERSION),
  settings: settingsSchema.loose(),
  /** Locations, the latest first. */
  recent: z.array(z.string()),
  /** The ports that the browser host has used, the latest first. */
  ports: z.array(z.int().min(1).max(65535)).optional().catch(undefined),
  // Checked by `ModelPreferences`, so that a provider from a later release does not make the file count as damaged.
  model: z.unknown().optional(),
  modelConsents: z.unknown().optional(),
});

export type StoredSettings = z.infer<typeof storedSchema>;

type LoadResult =
  { state: 'usable'; stored: StoredSettings } | { state: 'damaged' } | { state: 'untouchable'; why: string };

/** The user's settings and recent projects. The file is read each time, because two studios may be running. */
export class SettingsStore {
  readonly #file: string;
  readonly #enqueue = createQueue();
  /** Used while the file is missing or cannot be read. */
  #fallback: StoredSettings = { version: VERSION, settings: { theme: 'system' }, recent: [] };
  #notice: string | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  read(): Promise<StoredSettings> {
    return this.#enqueue(async () => (await this.#load()).stored);
  }

  /** What went wrong with the file since this was last asked, if anything did. */
  takeNotice(): string | undefined {
    const notice = this.#notice;
    this.#notice = undefined;
    return notice;
  }

  update(change: (stored: StoredSettings) => StoredSettings): Promise<StoredSettings> {
    return this.#enqueue(async () => {
      const { stored, writable } = await this.#load();
      const changed = change(stored);
      this.#fallback = changed;
      if (writable) {
        await mkdir(dirname(this.#file), { recursive: true }).catch(failAt(dirname(this.#file)));
        await writeTextFile(this.#file, `${JSON.stringify(changed, null, 2)}\n`);
      }
      return changed;
    });
  }

  async #load(): Promise<{ stored: StoredSettings; writable: boolean }> {
    try {
      const result = await this.#readFile();
      if (result.state === 'usable') return { stored: result.stored, writable: true };
      if (result.state === 'untouchable') return this.#leaveAlone(result.why);
      const kept = this.#file.replace(/(\.json)?$/, `.damaged-${Date.now()}.json`);
      await rename(this.#file, kept);
      this.#notice = `Your settings file was damaged, so Hornbook started a new one. The old one is kept as ${kept}.`;
      return { stored: this.#fallback, writable: true };
    } catch (error) {
      return this.#leaveAlone(`Your settings could not be read (${fileError(this.#file, error).message}).`);
    }
  }

  #leaveAlone(why: string) {
    this.#notice = `${why} The file is left as it is, and changes to settings last only until you quit.`;
    return { stored: this.#fallback, writable: false };
  }

  async #readFile(): Promise<LoadResult> {
    const text = await readFile(this.#file, 'utf8').catch(unlessMissing);
    if (text === undefined) return { state: 'usable', stored: this.#fallback };
    const json = tryParseJson(text.replace(/^\ufeff/, ''));
    if (z.object({ version: z.number().gt(VERSION) }).safeParse(json).success) {
      return { state: 'untouchable', why: 'Your settings were saved by a newer Hornbook.' };
    }
    const { data } = storedSchema.safeParse(json);
    return data ? { state: 'usable', stored: data } : { state: 'damaged' };
  }
}
