import {
  type Document,
  isAlias,
  isMap,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { HornbookError } from '../../kb/errors.ts';
import { isRecord, setEntry } from '../../kb/json.ts';
import { MAX_TYPE_NESTING } from '../../kb/limits.ts';
import { ticked } from '../../kb/text.ts';
import { cellText } from './written.ts';

// Aliases of aliases can stand for more than any memory holds.
const MAX_VALUES = 5_000_000;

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
  const joints = collection.items.slice(1).map((item, at) => {
    const previous = collection.items[at];
    const left = plain(isPair(previous) ? previous.value : previous);
    const right = plain(isPair(item) ? !item.value && item.key : item);
    const isTight = !!left?.range && right?.range?.[0] === left.range[1] + 1;
    return { isTight, left: left?.source ?? '', right: right?.source ?? '' };
  });
  // [100,200] is an ordinary list, but not where its other commas have a space after them.
  const isSuspect = isMap(collection) || joints.some(({ isTight }) => !isTight);
  for (const { isTight, left, right } of joints) {
    if (!isTight || !/\d$/.test(left) || !/^\d/.test(right)) continue;
    if (isSuspect || /^0\d\d(?!\d)/.test(right)) {
      throw new HornbookError(
        `the comma cuts ${left},${right} in two; put it in quotes if it is one number, or a space after the comma if not`,
      );
    }
  }
}

/**
 * Plain data in which the declared type, not YAML, will decide what a scalar is. Small whole numbers are numbers,
 * other numbers are `{ $decimal }` with their digits as written, and the rest is text, `true` and `007` included.
 */
export function fromYaml(node: unknown, document: Document): unknown {
  let count = 0;
  const read = (each: unknown, depth: number): unknown => {
    if (depth > MAX_TYPE_NESTING + 10 || ++count > MAX_VALUES) {
      throw new HornbookError('this is nested too deeply, or an alias leads back to itself');
    }
    if (isAlias(each)) {
      const target = each.resolve(document);
      if (!target) throw new HornbookError(`no anchor is named ${ticked(each.source)}`);
      return read(target, depth + 1);
    }
    if (isScalar(each)) return fromScalar(each);
    if (isSeq(each) || isMap(each)) refuseCutNumbers(each);
    if (isSeq(each)) return each.items.map((item) => read(item, depth + 1));
    if (!isMap(each)) return each ?? null;
    const record: Record<string, unknown> = {};
    for (const { key, value } of each.items) {
      const held = read(value, depth + 1);
      if (!isScalar(key) || key.source !== '<<' || key.type !== 'PLAIN') {
        setEntry(record, isScalar(key) && key.source ? key.source : cellText(read(key, depth + 1)), held);
        continue;
      }
      for (const merged of Array.isArray(held) ? held : [held]) {
        if (!isRecord(merged)) throw new HornbookError('`<<` takes names with values');
        for (const [name, item] of Object.entries(merged))
          if (!Object.hasOwn(record, name)) setEntry(record, name, item);
      }
    }
    return record;
  };
  return read(node, 0);
}

export function parseYaml(text: string): { document: Document; lineAt(offset: number): number } {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const [error] = document.errors;
  if (!error) return { document, lineAt };
  const reason = error.code === 'MULTIPLE_DOCS' ? 'a second document begins here' : error.message;
  throw new HornbookError(`not valid YAML at line ${lineAt(error.pos[0])}: ${reason}`);
}
