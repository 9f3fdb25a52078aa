import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { filesIn } from '../disk/folder.ts';
import { isRuleFile } from '../disk/rule-files.ts';
import { KnowledgeBase } from '../engine/knowledge-base.ts';
import { HornbookError } from '../kb/errors.ts';
import type { CompiledKb } from '../kb/model.ts';

/** One version of one knowledge base. A request keeps the one that it began with. */
export interface ServedKnowledgeBase {
  id: string;
  kb: CompiledKb;
  engine: KnowledgeBase;
  /** Why what is on disk now is not what is served. */
  problem?: string | undefined;
}

export interface RulesLoader {
  /** `name` serves as the id if the rules declare none. */
  open(path: string): Promise<{ kb: CompiledKb; name: string }>;
  log(news: string): void;
}

interface Slot {
  path: string;
  served: ServedKnowledgeBase;
  /** How the files looked when they were last read, and when they were last looked at. */
  read: string;
  seen: string;
}

const LOOK_EVERY_MS = 250;

/** Changes whenever a file does, also when a link is pointed elsewhere, which a watcher of the file would miss. */
async function stampOf(path: string): Promise<string> {
  try {
    const files = (await stat(path)).isDirectory()
      ? (await filesIn(path, { recursive: true })).map((file) => join(path, file.path)).filter(isRuleFile)
      : [path];
    const stats = await Promise.all(files.map((file) => stat(file)));
    return stats.map(({ ino, size, mtimeMs, ctimeMs }, at) => [files[at], ino, size, mtimeMs, ctimeMs]).join('\n');
  } catch {
    return 'unreadable';
  }
}

function prepared(id: string, kb: CompiledKb): ServedKnowledgeBase {
  // Rules that cannot decide are refused here. The copy is dropped, since each thread lays them out for itself.
  new KnowledgeBase(kb).decide({});
  const engine = new KnowledgeBase(kb);
  void engine.hash;
  return { id, kb, engine };
}

/** The knowledge bases that are served, kept up to date with their files. */
export class KnowledgeBaseRegistry {
  readonly #slots = new Map<string, Slot>();
  readonly #reading: RulesLoader;
  readonly #listeners = new Set<() => void>();
  #timer: NodeJS.Timeout | undefined;

  static async of(paths: readonly string[], reading: RulesLoader): Promise<KnowledgeBaseRegistry> {
    const shelf = new KnowledgeBaseRegistry(reading);
    for (const path of paths) {
      const stamp = await stampOf(path);
      const { kb, name } = await reading.open(path);
      const id = kb.name ?? name;
      const other = shelf.#slots.get(id);
      if (other)
        throw new HornbookError(
          `${other.path} and ${path} are both called ${id}; give one another \`knowledge base\` name`,
        );
      shelf.#slots.set(id, { path, served: prepared(id, kb), read: stamp, seen: stamp });
    }
    shelf.#lookLater();
    return shelf;
  }

  private constructor(reading: RulesLoader) {
    this.#reading = reading;
  }

  get all(): ServedKnowledgeBase[] {
    return [...this.#slots.values()].map(({ served }) => served);
  }

  find(id: string): ServedKnowledgeBase | undefined {
    return this.#slots.get(id.normalize('NFC'))?.served ?? this.#slots.get(id)?.served;
  }

  onReload(listener: () => void): void {
    this.#listeners.add(listener);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #lookLater(): void {
    this.#timer = setTimeout(async () => {
      for (const slot of this.#slots.values()) await this.#look(slot);
      if (this.#timer) this.#lookLater();
    }, LOOK_EVERY_MS).unref();
  }

  /** Half a file can be valid rules, so files are read only once they have stopped changing. */
  async #look(slot: Slot): Promise<void> {
    const stamp = await stampOf(slot.path);
    const isAtRest = stamp === slot.seen;
    slot.seen = stamp;
    if (!isAtRest || stamp === slot.read) return;
    const { id } = slot.served;
    const fresh = await this.#reading
      .open(slot.path)
      .then(({ kb }) => prepared(id, kb))
      .catch((error: Error) => error);
    if ((await stampOf(slot.path)) !== stamp) return;
    slot.read = stamp;
    slot.served = fresh instanceof Error ? { ...slot.served, problem: fresh.message } : fresh;
    const { hash } = slot.served.engine;
    this.#reading.log(
      fresh instanceof Error ? `warning: ${id} stays at ${hash}: ${fresh.message}` : `Reloaded ${id}: ${hash}`,
    );
    if (!(fresh instanceof Error)) for (const listener of this.#listeners) listener();
  }
}
