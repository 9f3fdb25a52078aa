import { type Document, isAlias, isMap, isScalar, isSeq, parseDocument, type Scalar } from 'yaml';
import { type Splice, spliced } from '../../util/splice.ts';
import type { KeyRenamer } from './key-renamer.ts';

/** `pay=5` with its name respelt. */
function renameGoal(goal: string, renamer: KeyRenamer): string {
  if (renamer.name(goal) !== goal) return renamer.name(goal);
  const [, written = '', rest = ''] = /^\s*(`.*?`|[^=]*?)(\s*(?:=.*)?)$/s.exec(goal) ?? [];
  const name = written.replace(/^`(.*)`$/, '$1');
  const key = renamer.key(name);
  return key === name ? goal : `${key.includes('=') ? `\`${key}\`` : key}${rest}`;
}

/** Renames keys in the text of YAML or JSON, and leaves every other character as it is. */
class KeyEditor {
  readonly #text: string;
  readonly #document: Document;
  /** By where each starts, since aliases lead to one key many times. */
  readonly #changes = new Map<number, Splice>();

  constructor(text: string) {
    this.#text = text;
    this.#document = parseDocument(text, { uniqueKeys: false });
  }

  get text(): string {
    return spliced(this.#text, this.#changes.values());
  }

  get root(): unknown {
    return this.#document.errors.length === 0 ? this.#document.contents : undefined;
  }

  #resolved(node: unknown): unknown {
    return isAlias(node) ? node.resolve(this.#document) : node;
  }

  /** A lone value is a list of one. */
  itemsOf(node: unknown): unknown[] {
    const list = this.#resolved(node);
    return isSeq(list) ? list.items.flatMap((item) => this.itemsOf(item)) : [list];
  }

  pairsOf(node: unknown): { name: string; key: Scalar; value: unknown }[] {
    const map = this.#resolved(node);
    return (isMap(map) ? map.items : []).flatMap(({ key, value }) => {
      if (!isScalar(key)) return [];
      const name = key.source ?? String(key.value);
      return name === '<<' ? this.itemsOf(value).flatMap((merged) => this.pairsOf(merged)) : { name, key, value };
    });
  }

  respell(node: unknown, change: (text: string) => string): void {
    if (!isScalar(node) || !node.range || node.source === undefined) return;
    const text = change(node.source);
    // Positions need no quotes where the old text had none around its own.
    const letters = node.source.includes('[') ? text.replace(/\[\d*\]/g, '') : text;
    const isPlain = node.type === 'PLAIN' && /^(?!null$)[\p{L}_][\p{L}\p{M}\p{N}_.= -]*$/iu.test(letters);
    const [from, to] = node.range;
    if (text !== node.source) this.#changes.set(from, { from, to, text: isPlain ? text : JSON.stringify(text) });
  }

  values(node: unknown, renamer: KeyRenamer): void {
    for (const item of this.itemsOf(node)) {
      this.respell(item, (text) => renameInCell(text, renamer));
      const pairs = this.pairsOf(item);
      // A key that a map takes in by `<<` may also stand in the map itself.
      const names = [...new Set(pairs.map(({ name }) => name))];
      const keys = renamer.keys(names);
      for (const { name, key, value } of pairs) {
        const renamed = keys[names.indexOf(name)];
        this.respell(key, () => renamed?.key ?? name);
        if (renamed?.inside) this.values(value, renamed.inside);
      }
    }
  }
}

/** A cell may hold a record, or a list of them, as JSON. */
export function renameInCell(text: string, renamer: KeyRenamer): string {
  if (!/^[\s[]*\{/.test(text)) return text;
  const keys = new KeyEditor(text);
  keys.values(keys.root, renamer);
  return keys.text;
}

export interface KeyRenamers {
  all: KeyRenamer;
  facts: KeyRenamer;
  expected: KeyRenamer;
}

/** Renames in YAML or JSON that holds cases: rows with a key for each name, or else `{ name, facts, expect }`. */
export function renameKeys(text: string, areRows: boolean, { all, facts, expected }: KeyRenamers): string {
  const keys = new KeyEditor(text);
  const top = keys.pairsOf(keys.root);
  const isCase = ({ name }: { name: string }) => /^(facts|expect)$/.test(name) || all.keys([name])[0]?.inside;
  const wrapped = top.some(isCase) ? undefined : top.find(({ value }) => isSeq(value));
  for (const item of keys.itemsOf(wrapped ? wrapped.value : keys.root)) {
    if (areRows) keys.values(item, all);
    for (const { name, value } of areRows ? [] : keys.pairsOf(item)) {
      if (name === 'facts') keys.values(value, all);
      else if (name === 'expect' || name === 'status') keys.values(value, expected);
      else if (name === 'missing')
        for (const fact of keys.itemsOf(value)) keys.respell(fact, (path) => facts.key(path));
      else if (name === 'goal') {
        keys.values(value, expected);
        keys.respell(keys.itemsOf(value)[0], (goal) => renameGoal(goal, expected));
      }
    }
  }
  return keys.text;
}
