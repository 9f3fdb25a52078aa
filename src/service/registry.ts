import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { decideWithoutFacts } from '../consult/facts/named-kb.ts';
import { filesIn } from '../disk/folder.ts';
import { type EncodingOf, isRuleFile, sheetPlacesOf } from '../disk/rule-files.ts';
import { stampOfFiles } from '../disk/sheet-files.ts';
import { KnowledgeBase } from '../engine/knowledge-base.ts';
import { HornbookError } from '../kb/errors.ts';
import type { CompiledKb } from '../kb/model.ts';

/** One version of one knowledge base. A request keeps the one that it began with. */
export interface ServedKnowledgeBase {
  id: string;
  kb: CompiledKb;
  engine: KnowledgeBase;
  /** Why the files on disk could not be reloaded. */
  problem?: string | undefined;
}

interface RulesLoader {
  /** `name` serves as the id if the rules declare none. */
  open(path: string): Promise<{ kb: CompiledKb; name: string }>;
  log(message: string): void;
  encodingOf?: EncodingOf;
}

interface Entry {
  path: string;
  served: ServedKnowledgeBase;
  stamp(): Promise<string>;
  /** The files' stamp at the last load, and at the last poll. */
  loadedStamp: string;
  polledStamp: string;
}

const POLL_MS = 250;

/** Gives a function whose text changes whenever a file of the rules or of their tables does. */
function stamperFor(path: string, encodingOf: EncodingOf | undefined): () => Promise<string> {
  let known = { rules: '', sheets: [] as string[] };
  return async () => {
    try {
      const files = (await stat(path)).isDirectory()
        ? (await filesIn(path, { recursive: true })).map((file) => join(path, file.path)).filter(isRuleFile)
        : [path];
      const rules = await stampOfFiles(files);
      if (rules !== known.rules) known = { rules, sheets: await sheetPlacesOf(path, encodingOf) };
      return rules + (await stampOfFiles(known.sheets));
    } catch {
      return 'unreadable';
    }
  };
}

function prepare(id: string, kb: CompiledKb): ServedKnowledgeBase {
  // Rules that cannot decide are refused here. This engine is dropped, since each thread builds its own.
  decideWithoutFacts(new KnowledgeBase(kb));
  const engine = new KnowledgeBase(kb);
  void engine.hash;
  return { id, kb, engine };
}

/** The knowledge bases that are served, kept up to date with their files. */
export class KnowledgeBaseRegistry {
  readonly #entries = new Map<string, Entry>();
  readonly #loader: RulesLoader;
  readonly #listeners = new Set<() => void>();
  #timer: NodeJS.Timeout | undefined;

  static async of(paths: readonly string[], loader: RulesLoader): Promise<KnowledgeBaseRegistry> {
    const registry = new KnowledgeBaseRegistry(loader);
    for (const path of paths) {
      const stamper = stamperFor(path, loader.encodingOf);
      const stamp = await stamper();
      const { kb, name } = await loader.open(path);
      const id = kb.name ?? name;
      const other = registry.#entries.get(id);
      if (other)
        throw new HornbookError(
          `${other.path} and ${path} are both called ${id}; give one another \`knowledge base\` name`,
        );
      registry.#entries.set(id, {
        path,
        served: prepare(id, kb),
        stamp: stamper,
        loadedStamp: stamp,
        polledStamp: stamp,
      });
    }
    registry.#schedulePoll();
    return registry;
  }

  private constructor(loader: RulesLoader) {
    this.#loader = loader;
  }

  get all(): ServedKnowledgeBase[] {
    return [...this.#entries.values()].map(({ served }) => served);
  }

  find(id: string): ServedKnowledgeBase | undefined {
    return this.#entries.get(id.normalize('NFC'))?.served ?? this.#entries.get(id)?.served;
  }

  onReload(listener: () => void): void {
    this.#listeners.add(listener);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #schedulePoll(): void {
    this.#timer = setTimeout(async () => {
      for (const entry of this.#entries.values()) await this.#poll(entry);
      if (this.#timer) this.#schedulePoll();
    }, POLL_MS).unref();
  }

  /** Half a file can be valid rules, so files are read only once they have stopped changing. */
  async #poll(entry: Entry): Promise<void> {
    const stamp = await entry.stamp();
    const isUnchanged = stamp === entry.polledStamp;
    entry.polledStamp = stamp;
    if (!isUnchanged || stamp === entry.loadedStamp) return;
    const { id } = entry.served;
    const fresh = await this.#loader
      .open(entry.path)
      .then(({ kb }) => prepare(id, kb))
      .catch((error: Error) => error);
    if ((await entry.stamp()) !== stamp) return;
    entry.loadedStamp = stamp;
    entry.served = fresh instanceof Error ? { ...entry.served, problem: fresh.message } : fresh;
    const { hash } = entry.served.engine;
    this.#loader.log(
      fresh instanceof Error ? `warning: ${id} stays at ${hash}: ${fresh.message}` : `Reloaded ${id}: ${hash}`,
    );
    if (!(fresh instanceof Error)) for (const listener of this.#listeners) listener();
  }
}
