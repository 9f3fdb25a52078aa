import {
  type Document,
  isAlias,
  isMap,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  type Node,
  type Pair,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { HornbookError } from '../../kb/errors.ts';
import { isRecord, type Json, type JsonObject, writeJson } from '../../kb/json.ts';

type Collection = YAMLMap | YAMLSeq;

const rangeOf = (node: unknown) => (node as Node).range as [number, number, number];
const startOfItem = (item: unknown): number => rangeOf(isPair(item) ? item.key : item)[0];
const keyText = (pair: Pair): string => String(isScalar(pair.key) ? pair.key.value : '');

// Anything that a YAML reader might take for a number, a truth value or punctuation is quoted.
const SAFE_TEXT = /^(\p{L}[\p{L}\p{N}_ .'/-]*(?<! )|\d{4}-\d\d-\d\d)$/u;
const SAFE_PATH = /^(\p{L}[\p{L}\p{N}_.]*\[\d+\]\.)+\p{L}[\p{L}\p{N}_]*$/u;
const KEYWORD = /^(true|false|null|yes|no|on|off|y|n)$/i;

/**
 * Changes YAML or JSON by replacing only the characters of what changes, so that comments, spacing and
 * the spelling of every other value stay as their author left them. The text is parsed again after each change.
 */
export class YamlText {
  text: string;
  readonly #isJson: boolean;
  #parsed: Document | undefined;

  constructor(text: string, isJson: boolean) {
    this.text = text;
    this.#isJson = isJson;
  }

  get root(): unknown {
    this.#parsed ??= parseDocument(this.text, { schema: 'failsafe' });
    return this.#parsed.contents;
  }

  #splice(from: number, to: number, inserted: string): void {
    this.text = this.text.slice(0, from) + inserted + this.text.slice(to);
    this.#parsed = undefined;
  }

  #lineStart = (at: number): number => (at === 0 ? 0 : this.text.lastIndexOf('\n', at - 1) + 1);
  #lineEnd = (at: number): number => `${this.text}\n`.indexOf('\n', at);
  #marginAt = (at: number): string => ' '.repeat(at - this.#lineStart(at));

  /** Where a node's own characters end, before any comment or blank line after it. */
  #endOf(node: unknown): number {
    if (isPair(node)) return this.#endOf(node.value ?? node.key);
    const last = (isMap(node) || isSeq(node)) && !node.flow ? node.items.at(-1) : undefined;
    if (last) return this.#endOf(last);
    const [from, to] = rangeOf(node);
    return from + this.text.slice(from, to).trimEnd().length;
  }

  #inline(value: Json): string {
    if (typeof value === 'string' && !this.#isJson && SAFE_TEXT.test(value) && !KEYWORD.test(value)) return value;
    if (Array.isArray(value)) return `[${value.map((item) => this.#inline(item)).join(', ')}]`;
    if (!isRecord(value)) return writeJson(value);
    const entries = Object.entries(value).map(([key, item]) => `${this.#inline(key)}: ${this.#inline(item)}`);
    return entries.length === 0 ? '{}' : `{ ${entries.join(', ')} }`;
  }

  #blockEntry(key: string, value: Json, margin: string): string {
    // Outside braces, a path such as `lines[2].paid` needs no quotes.
    const name = SAFE_PATH.test(key) ? key : this.#inline(key);
    const inner = `${margin}  `;
    if (Array.isArray(value) && value.some(isRecord))
      return `${name}:${value.map((item) => `\n${inner}- ${this.#inline(item)}`).join('')}`;
    if (!isRecord(value) || Object.keys(value).length === 0) return `${name}: ${this.#inline(value)}`;
    return `${name}:${Object.entries(value)
      .map(([field, item]) => `\n${inner}${this.#blockEntry(field, item, inner)}`)
      .join('')}`;
  }

  /** Replaces a range, and moves any comments that were inside it to the lines above. */
  #replace(from: number, to: number, inserted: string): void {
    const comments = [...new Lexer().lex(this.text.slice(from, to))].filter((token) => token.startsWith('#'));
    const start = this.#lineStart(from);
    const margin = /^ */.exec(this.text.slice(start))?.[0];
    this.#splice(from, to, inserted);
    this.#splice(start, start, comments.map((comment) => `${margin}${comment}\n`).join(''));
  }

  #appendInFlow(collection: Collection, written: string): void {
    const last = collection.items.at(-1);
    const [open, close] = rangeOf(collection);
    if (!last) {
      const ownLine = collection === this.root && isSeq(collection);
      this.#replace(open + 1, close - 1, ownLine ? `\n  ${written}\n` : ` ${written} `);
      return;
    }
    const start = startOfItem(last);
    const before = this.text.slice(this.#lineStart(start), start);
    const end = this.#endOf(last);
    this.#splice(end, end, `,${before.trim() === '' ? `\n${before}` : ' '}${written}`);
  }

  remove(collection: Collection, index: number): void {
    const [previous, item, next] = [collection.items[index - 1], collection.items[index], collection.items[index + 1]];
    const start = startOfItem(item);
    if (collection.flow) {
      if (next) this.#replace(start, startOfItem(next), '');
      else this.#replace(previous ? this.#endOf(previous) : start, this.#endOf(item), '');
    } else if (isMap(collection) && !previous && !next) this.#replace(start, this.#endOf(item), '{}');
    else if (isMap(collection) && this.text.slice(this.#lineStart(start), start).trim() !== '')
      this.#replace(start, startOfItem(next), '');
    else {
      const from = this.#lineStart(isMap(collection) ? start : this.text.lastIndexOf('-', start - 1));
      const to = this.#lineEnd(this.#endOf(item)) + 1;
      const leavesGap = isSeq(collection) && this.text[to] === '\n' && /(^|\n\n)$/.test(this.text.slice(0, from));
      // A case's comments go with it, but those of one entry may be about the case.
      if (isMap(collection)) this.#replace(from, to, '');
      else this.#splice(from, leavesGap ? to + 1 : to, '');
    }
  }

  /** Adds items to the list that the whole text is. */
  append(items: readonly JsonObject[]): void {
    const { root } = this;
    if (items.length === 0) return;
    if (isSeq(root) && root.flow)
      for (const item of items) this.#appendInFlow(this.root as YAMLSeq, this.#inline(item));
    else if (this.#isJson)
      this.#splice(0, this.text.length, `[\n  ${items.map((item) => this.#inline(item)).join(',\n  ')}\n]\n`);
    else {
      const margin = isSeq(root) ? this.#marginAt(rangeOf(root)[0]) : '';
      const blocks = items.map((item) => {
        const entries = Object.entries(item).map(([key, value]) => this.#blockEntry(key, value, `${margin}  `));
        return `${margin}- ${entries.join(`\n${margin}  `)}\n`;
      });
      const kept = this.text.trimEnd().length;
      this.#splice(kept, this.text.length, `${kept > 0 ? '\n\n' : ''}${blocks.join('\n')}`);
    }
  }

  /** Sets or removes one entry of the map that `find` leads to. `key` is as the text spells it. */
  set(find: () => unknown, key: string, value: Json | undefined): void {
    const map = find();
    if (!isMap(map)) throw new HornbookError('this is shared with another case; change it in the text of the file');
    const index = map.items.findIndex((pair) => keyText(pair) === key);
    const pair = map.items[index];
    if (value === undefined) {
      if (pair) this.remove(map, index);
    } else if (pair) this.#setValue(() => (find() as YAMLMap).items[index] as Pair, value);
    else if (map.flow) this.#appendInFlow(map, `${this.#inline(key)}: ${this.#inline(value)}`);
    else {
      const margin = this.#marginAt(rangeOf(map.items[0]?.key)[0]);
      const end = this.#lineEnd(this.#endOf(map));
      this.#splice(end, end, `\n${margin}${this.#blockEntry(key, value, margin)}`);
    }
  }

  #setValue(find: () => Pair, value: Json): void {
    const { key, value: old } = find();
    if (isMap(old) && isRecord(value) && Object.keys(value).length > 0) {
      const dropped = old.items.map(keyText).filter((name) => !Object.hasOwn(value, name));
      for (const [name, item] of Object.entries(value)) this.set(() => find().value, name, item);
      for (const name of dropped) this.set(() => find().value, name, undefined);
      return;
    }
    const colon = this.text.indexOf(':', rangeOf(key)[1]) + 1;
    const end = Math.max(colon, old ? this.#endOf(old) : colon);
    const isEmpty = isScalar(old) && old.source === '' && old.type === 'PLAIN';
    const anchor = !isAlias(old) && (old as Node | null)?.anchor;
    const written = `${anchor ? `&${anchor} ` : ''}${this.#inline(value)}`;
    const spacing = /^ +(?=[^\s#])/.exec(this.text.slice(colon, end))?.[0] ?? ' ';
    this.#replace(colon, isEmpty ? colon : end, spacing + written);
  }

  /** Turns `*base` into a map that starts from it, so that an entry can change for this case alone. */
  unshare(node: unknown): void {
    if (isAlias(node)) this.#splice(rangeOf(node)[0], rangeOf(node)[1], `{ <<: *${node.source} }`);
  }
}
