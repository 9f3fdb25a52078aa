/** Parses YAML within limits, and turns it into plain data without letting YAML guess types. */

import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  type Scalar,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { HornbookError } from '../../kb/errors.ts';
import { isRecord, setEntry } from '../../kb/json.ts';
import { hasMoreThan, MAX_TYPE_NESTING, MAX_VALUES, pastLimit } from '../../kb/limits.ts';
import { cached } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import { cellText } from '../values/cell-text.ts';

/** The parser takes some 300 bytes of memory for each token. */
const MAX_TOKENS = 2_000_000;

const aliasCache = new WeakMap<Document, Map<Alias, Node | undefined>>();

/** What each alias stands for. The library would go through the whole document for every one. */
function aliasesIn(document: Document): Map<Alias, Node | undefined> {
  return cached(aliasCache, document, () => {
    const [anchors, aliases] = [new Map<string, Node>(), new Map<Alias, Node | undefined>()];
    visit(document, {
      Node(_, node) {
        if (isAlias(node)) aliases.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
    return aliases;
  });
}

/** Finds a key that is given twice. The library's own check takes quadratic time. */
function repeatedKey(document: Document): Scalar | undefined {
  let repeated: Scalar | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      repeated = items
        .map(({ key }) => key)
        .find((key): key is Scalar => isScalar(key) && seen.size === seen.add(key.value).size);
      return repeated && visit.BREAK;
    },
  });
  return repeated;
}

function fromScalar({ value, source, type, tag }: Scalar): unknown {
  if (value === null || value === undefined) return null;
  if (type !== 'PLAIN' || tag?.endsWith(':str') || source === undefined) return value;
  if (/^(0|-?[1-9]\d{0,14})$/.test(source)) return Number(source);
  return /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/.test(source) ? { $decimal: source } : source;
}

/** Between braces or brackets every comma ends a value, so YAML would read `{a: 25,000}` as 25. */
function refuseCutNumbers(collection: YAMLMap | YAMLSeq): void {
  if (!collection.flow) return;
  const plain = (node: unknown) => (isScalar(node) && node.type === 'PLAIN' ? node : undefined);
  const commas = collection.items.slice(1).map((item, at) => {
    const previous = collection.items[at];
    const left = plain(isPair(previous) ? previous.value : previous);
    const right = plain(isPair(item) ? !item.value && item.key : item);
    const hasNoSpace = !!left?.range && right?.range?.[0] === left.range[1] + 1;
    return { hasNoSpace, left: left?.source ?? '', right: right?.source ?? '' };
  });
  // [100,200] is an ordinary list, but not where its other commas have a space after them.
  const isSuspect = isMap(collection) || commas.some(({ hasNoSpace }) => !hasNoSpace);
  for (const { hasNoSpace, left, right } of commas) {
    if (!hasNoSpace || !/\d$/.test(left) || !/^\d/.test(right)) continue;
    if (isSuspect || /^0\d\d(?!\d)/.test(right)) {
      throw new HornbookError(
        `the comma cuts ${left},${right} in two; put it in quotes if it is one number, or a space after the comma if not`,
      );
    }
  }
}

function refuseDepth(depth: number): void {
  if (depth > MAX_TYPE_NESTING + 10)
    throw new HornbookError('this is nested too deeply, or an alias leads back to itself');
}

/** How many values there would be with every alias expanded, counted without expanding them. */
function valuesIn(node: unknown, document: Document): number {
  const counts = new Map<Node | undefined, number>();
  const count = (each: unknown, depth: number): number => {
    refuseDepth(depth);
    if (isPair(each)) return count(each.value, depth) + (isScalar(each.key) ? 0 : count(each.key, depth));
    if (isSeq(each) || isMap(each)) return each.items.reduce((sum: number, item) => sum + count(item, depth + 1), 1);
    if (!isAlias(each)) return 1;
    const target = aliasesIn(document).get(each);
    return 1 + cached(counts, target, () => count(target, depth + 1));
  };
  return count(node, 0);
}

/**
 * Plain data in which the declared type, not YAML, will decide what a scalar is. Small whole numbers are numbers,
 * other numbers are `{ $decimal }` with their digits as written, and the rest is text, `true` and `007` included.
 */
export function fromYaml(node: unknown, document: Document): unknown {
  // Aliases of aliases can stand for more than any memory holds.
  if (valuesIn(node, document) > MAX_VALUES)
    throw new HornbookError(pastLimit('with its aliases written out, this', MAX_VALUES, 'values'));
  const read = (each: unknown, depth: number): unknown => {
    refuseDepth(depth);
    if (isAlias(each)) {
      const target = aliasesIn(document).get(each);
      if (!target) throw new HornbookError(`no anchor is named ${ticked(each.source)}`);
      return read(target, depth + 1);
    }
    if (isScalar(each)) return fromScalar(each);
    if (isSeq(each) || isMap(each)) refuseCutNumbers(each);
    if (isSeq(each)) return each.items.map((item) => read(item, depth + 1));
    if (!isMap(each)) return each ?? null;
    const record: Record<string, unknown> = {};
    for (const { key, value } of each.items) {
      const content = read(value, depth + 1);
      if (!isScalar(key) || key.source !== '<<' || key.type !== 'PLAIN') {
        setEntry(record, isScalar(key) && key.source ? key.source : cellText(read(key, depth + 1)), content);
        continue;
      }
      for (const merged of Array.isArray(content) ? content : [content]) {
        if (!isRecord(merged)) throw new HornbookError('`<<` takes names with values');
        for (const [name, item] of Object.entries(merged))
          if (!Object.hasOwn(record, name)) setEntry(record, name, item);
      }
    }
    return record;
  };
  return read(node, 0);
}

export function parseYaml(text: string): Document {
  if (hasMoreThan(MAX_TOKENS, /\w+|[^ \t]/g, [text]))
    throw new HornbookError(
      `${pastLimit('this YAML', MAX_TOKENS, 'words, signs and lines')}; split it, or use CSV or JSON Lines`,
    );
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys: false });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const [error] = document.errors;
  const twice = error ? undefined : repeatedKey(document);
  if (twice)
    throw new HornbookError(
      `not valid YAML at line ${lineAt(twice.range?.[0] ?? 0)}: ${ticked(String(twice.value))} is given twice`,
    );
  if (error?.code === 'RESOURCE_EXHAUSTION') throw new HornbookError('this is nested too deeply');
  if (!error) return document;
  const line = text.split('\n')[lineAt(error.pos[0]) - 1] ?? '';
  const path = /[{,[] *([^\s{},:"'[]+\[\d+\][^\s{},:]*?)(?=[:,}\s]|\]?$)/.exec(line)?.[1];
  const advice = path && `between braces or brackets, a path needs quotes around it, like "${path}"`;
  const reason = error.code === 'MULTIPLE_DOCS' ? 'a second document begins here' : (advice ?? error.message);
  throw new HornbookError(`not valid YAML at line ${lineAt(error.pos[0])}: ${reason}`);
}
