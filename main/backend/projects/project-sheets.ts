import { join } from 'node:path';
import { readSheetFile } from '../../../src/data/sheets/sheet-file.ts';
import { filesInside, stampOfFiles } from '../../../src/disk/sheet-files.ts';
import { placesOfSheet } from '../../../src/language/sheet-uses.ts';
import type { SheetFile, SheetUse } from '../../../src/language/syntax/diagnostic.ts';

/** Names that were typed on the way to another are forgotten once there are this many. */
const MAX_WATCHED = 200;

/** The files that a project's tables are kept in. Each is read again only when it has changed. */
export class ProjectSheets {
  readonly #folder: string;
  #known = new Map<string, { stamp: string; file: SheetFile }>();
  /** What any window has asked for. Unsaved rules may name a file that the saved ones do not. */
  readonly #watched = new Set<string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  async read(uses: readonly SheetUse[]): Promise<SheetFile[]> {
    const [known, fresh] = [this.#known, new Map<string, { stamp: string; file: SheetFile }>()];
    if (this.#watched.size > MAX_WATCHED) this.#watched.clear();
    for (const use of uses) {
      const key = JSON.stringify([use.rules, use.name, use.encoding]);
      const places = placesOfSheet(use).map((place) => join(this.#folder, place));
      for (const place of places) this.#watched.add(place);
      const stamp = await stampOfFiles(places);
      const last = fresh.get(key) ?? known.get(key);
      // A file that could not be read may only have been in use by another program.
      const isCurrent = last?.stamp === stamp && last.file.kind !== 'fault';
      fresh.set(key, isCurrent ? last : { stamp, file: await readSheetFile(use, filesInside(this.#folder)) });
    }
    this.#known = fresh;
    return [...fresh.values()].map(({ file }) => file);
  }

  stamp(): Promise<string> {
    return stampOfFiles([...this.#watched]);
  }
}
