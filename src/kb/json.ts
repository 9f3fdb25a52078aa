/** JSON that keeps every digit of its numbers, and safe access to objects whose keys come from users. */
import { printParseErrorCode, visit } from 'jsonc-parser';
import { HornbookError } from './errors.ts';
import { MAX_TYPE_NESTING, MAX_VALUES, pastLimit } from './limits.ts';
import { numberText, parseNumber } from './numbers.ts';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** How a number with more digits than a JavaScript number holds travels in plain data. */
type LongNumber = { $decimal: string };

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && Object.prototype.toString.call(value) === '[object Object]';

export const isLongNumber = (value: unknown): value is LongNumber =>
  isObject(value) && typeof value.$decimal === 'string';

export const isRecord = (value: unknown): value is Record<string, unknown> => isObject(value) && !isLongNumber(value);

export function exactNumber(text: string): number | LongNumber {
  const value = parseNumber(text);
  return typeof value === 'number' ? value : { $decimal: text };
}

/** Reads only the object's own entry, since a name may be `constructor` or `__proto__`. */
export const entry = <T>(object: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(object, key) ? object[key] : undefined;

/** Interns a string, so that JavaScript engines can compare it and look it up by its address. */
export const asKey = (name: string): string => Object.keys({ [name]: 0 })[0] as string;

export function setEntry<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

const SYNTAX_ERRORS: Record<string, string> = {
  PropertyNameExpected: 'a name in double quotes is expected',
  ValueExpected: 'a value is expected',
  ColonExpected: 'a colon is expected',
  CommaExpected: 'a comma is expected',
  CloseBraceExpected: 'a closing } is expected',
  CloseBracketExpected: 'a closing ] is expected',
  EndOfFileExpected: 'more follows the end of the first value',
  UnexpectedEndOfString: 'a closing quote is expected',
  InvalidCommentToken: 'JSON has no comments',
  InvalidSymbol: 'names and text need straight double quotes, and true, false and null are lower case',
};

/** Unlike `JSON.parse`, this keeps every digit, refuses a repeated key and says where a mistake is. */
export function parseJson(text: string): Json {
  const root: Json[] = [];
  const open: (Json[] | JsonObject)[] = [root];
  let key = '';
  const refuse = (reason: string, line: number, column: number): never => {
    const place = `${text.includes('\n') ? `line ${line + 1}, ` : ''}column ${column + 1}`;
    throw new HornbookError(`not valid JSON at ${place}: ${reason}`);
  };
  let count = 0;
  const put = (value: Json): void => {
    if (++count > MAX_VALUES) throw new HornbookError(`too large: ${pastLimit('it', MAX_VALUES, 'values')}`);
    const parent = open.at(-1) ?? root;
    if (Array.isArray(parent)) parent.push(value);
    else setEntry(parent, key, value);
  };
  const begin = (value: Json[] | JsonObject, line: number, column: number): void => {
    if (open.length > MAX_TYPE_NESTING + 10) refuse('it is nested too deeply', line, column);
    put(value);
    open.push(value);
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => begin({}, line, column),
      onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty: (name, _offset, _length, line, column) => {
        if (Object.hasOwn(open.at(-1) ?? root, name)) refuse(`\`${name}\` is given twice`, line, column);
        key = name;
      },
      onLiteralValue: (value: Json, offset, length) =>
        put(typeof value === 'number' ? exactNumber(text.slice(offset, offset + length)) : value),
      onError: (code, _offset, _length, line, column) =>
        refuse(SYNTAX_ERRORS[printParseErrorCode(code)] ?? 'this cannot be read', line, column),
    },
    { disallowComments: true },
  );
  return root[0] ?? null;
}

/** Whether `JSON.stringify`, which is several times as quick, writes it as `writeJson` would. */
function isPlainJson(value: unknown): boolean {
  if (typeof value === 'number') return value === 0 || (Math.abs(value) >= 1e-6 && Math.abs(value) < 1e21);
  if (typeof value !== 'object' || value === null) return typeof value !== 'bigint' && typeof value !== 'function';
  if (Array.isArray(value)) return value.every(isPlainJson);
  return value.constructor === Object && !('$decimal' in value) && Object.values(value).every(isPlainJson);
}

/** JSON text in which every number is written with all its digits. */
export function writeJson(value: unknown, indent = '', margin = '\n'): string {
  if (typeof value === 'number') return numberText(value);
  if (typeof value === 'bigint') return String(value);
  if (isLongNumber(value)) return value.$decimal;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  if (/^ {0,10}$/.test(indent) && isPlainJson(value)) {
    const text = JSON.stringify(value, null, indent);
    return indent && margin !== '\n' ? text.replaceAll('\n', margin) : text;
  }
  const inner = indent && margin + indent;
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const parts = Array.isArray(value)
    ? value.map((item) => writeJson(item, indent, inner))
    : Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .map(([key, item]) => `${JSON.stringify(key)}:${indent && ' '}${writeJson(item, indent, inner)}`);
  return parts.length === 0
    ? `${open}${close}`
    : `${open}${inner}${parts.join(`,${inner}`)}${indent && margin}${close}`;
}

/** A copy in which each long number has been replaced. */
export function replaceLongNumbers(value: unknown, replace: (digits: string) => unknown): unknown {
  if (isLongNumber(value)) return replace(value.$decimal);
  if (Array.isArray(value)) return value.map((item) => replaceLongNumbers(item, replace));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replaceLongNumbers(item, replace)]));
}
