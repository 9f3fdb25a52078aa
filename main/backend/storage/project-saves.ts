import { join } from 'node:path';
import { z } from 'zod';
import { HornbookError } from '../../../src/kb/errors.ts';
import { isSameUse, sheetUsesIn } from '../../../src/language/sheet-uses.ts';
import type { SheetFile, Source } from '../../../src/language/syntax/diagnostic.ts';
import { createQueue } from '../../../src/util/queue.ts';
import type { ProjectSave } from '../../protocol/analysis.ts';
import { digest } from './digest.ts';
import { RecordStore } from './record-store.ts';

/** `content` is the digest of a text, which is stored once however many saves hold it. */
const file = z.object({ path: z.string(), content: z.string().regex(/^[\da-f]{32}$/) });

const SAVE = {
  name: 'hornbook-save',
  noun: 'earlier save',
  schema: z.object({
    rules: z.array(file),
    sheets: z.array(
      file.extend({
        rules: z.string(),
        name: z.string(),
        encoding: z.string().optional(),
        kind: z.enum(['text', 'workbook', 'fault']),
      }),
    ),
  }),
};
const TEXT = { name: 'hornbook-saved-text', noun: 'part of an earlier save', schema: z.object({ text: z.string() }) };

type Contents = z.infer<typeof SAVE.schema>;

const LIMITS = { saves: 200, bytes: 100_000_000 };

/** A save is named TIME-ORIGIN. */
const NAME = /^(\d+)-(opened|saved|changed)$/;

const filesIn = (save: Contents | undefined) => (save ? [...save.rules, ...save.sheets] : []);

/** The paths that only one of two saves has, or that they hold different texts for. */
function changedPaths(one: Contents | undefined, other: Contents | undefined): string[] {
  const lackedBy = (own: typeof one, rest: typeof one) =>
    filesIn(own).filter((a) => !filesIn(rest).some((b) => a.path === b.path && a.content === b.content));
  return [...new Set([...lackedBy(one, other), ...lackedBy(other, one)].map(({ path }) => path))];
}

/**
 * All the rules of one project and their sheets, as they stood together at earlier moments. The history of single files
 * cannot tell that, since it knows nothing of sheets, or of which files there were. The oldest make room for new ones.
 */
export class ProjectSaves {
  readonly #saves: RecordStore<Contents>;
  readonly #texts: RecordStore<{ text: string }>;
  readonly #limits: typeof LIMITS;
  readonly #enqueue = createQueue();

  constructor(settingsFolder: string, project: string, limits = LIMITS) {
    const folder = join(settingsFolder, 'saves', project);
    this.#saves = new RecordStore(folder, SAVE);
    this.#texts = new RecordStore(join(folder, 'texts'), TEXT);
    this.#limits = limits;
  }

  /** Does nothing if the latest save holds the same. Sheets that these rules do not name are left out. */
  add(rules: readonly Source[], sheets: readonly SheetFile[], origin: ProjectSave['origin']): Promise<void> {
    const texts = new Map<string, string>();
    const stored = (text: string) => {
      const content = digest(text);
      texts.set(content, text);
      return content;
    };
    const save = {
      rules: rules.map(({ path, text }) => ({ path, content: stored(text) })),
      sheets: sheetUsesIn(rules).flatMap((use) => {
        const sheet = sheets.find((each) => isSameUse(each, use));
        return sheet ? { ...sheet, content: stored(sheet.content) } : [];
      }),
    };
    return this.#enqueue(async () => {
      const kept = new Set((await this.#texts.list()).map(({ id }) => id));
      for (const [id, text] of texts) if (!kept.has(id)) await this.#texts.write(id, { text });
      const [latest] = await this.#withContents(1);
      if (latest && changedPaths(save, latest.contents).length === 0) return;
      // Two saves may come within a millisecond, and a clock may be put back.
      await this.#saves.write(`${Math.max(Date.now(), (latest?.at ?? 0) + 1)}-${origin}`, save);
      await this.#prune();
    });
  }

  /** The latest first. */
  async list(): Promise<ProjectSave[]> {
    const saves = await this.#withContents();
    return saves.map(({ contents, ...save }, at) => {
      const earlier = saves[at + 1]?.contents;
      return { ...save, changed: contents && earlier ? changedPaths(contents, earlier) : [] };
    });
  }

  /** Ready to compile. A save that is not whole is refused, since what is left of it would decide otherwise. */
  async read(id: string): Promise<Source[]> {
    const textOf = async ({ path, content }: z.infer<typeof file>) => {
      const text = (await this.#texts.read(content))?.text;
      if (text !== undefined && digest(text) === content) return text;
      throw new HornbookError(`That save cannot be compared, as its copy of ${path} is lost or damaged.`);
    };
    const save = await this.#saves.read(id);
    if (!save) throw new HornbookError('That save is no longer kept.');
    const sheets = await Promise.all(save.sheets.map(async (sheet) => ({ ...sheet, content: await textOf(sheet) })));
    return Promise.all(
      save.rules.map(async (each) => ({
        path: each.path,
        text: await textOf(each),
        sheets: sheets.filter(({ rules }) => rules === each.path),
      })),
    );
  }

  /** One that cannot be read has no contents here, and says why when it is chosen. */
  async #withContents(most?: number) {
    const saves = (await this.#saves.list()).flatMap(({ id }) => {
      const [, at, origin] = NAME.exec(id) ?? [];
      return at ? { id, at: Number(at), origin: origin as ProjectSave['origin'] } : [];
    });
    const latest = saves.sort((a, b) => b.at - a.at).slice(0, most);
    return Promise.all(
      latest.map(async (save) => ({ ...save, contents: await this.#saves.read(save.id).catch(() => undefined) })),
    );
  }

  async #prune(): Promise<void> {
    const unused = new Map((await this.#texts.list()).map(({ id, bytes }) => [id, bytes]));
    let [total, areAllKnown] = [0, true];
    for (const [rank, { id, contents }] of (await this.#withContents()).entries()) {
      const own = new Set(filesIn(contents).map(({ content }) => content));
      for (const content of own) total += unused.get(content) ?? 0;
      // The last save and the one before it stay, however large.
      if (rank >= 2 && (rank >= this.#limits.saves || total > this.#limits.bytes)) await this.#saves.remove(id);
      else {
        for (const content of own) unused.delete(content);
        areAllKnown &&= !!contents;
      }
    }
    if (areAllKnown) for (const id of unused.keys()) await this.#texts.remove(id);
  }
}
