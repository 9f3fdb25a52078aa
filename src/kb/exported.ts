/** Writes, hashes and reads the exported JSON file of a knowledge base. */
import { sha256Of } from '../util/sha256.ts';
import { ticked } from '../util/wording.ts';
import { Dependencies } from './dependencies.ts';
import { HornbookError } from './errors.ts';
import { hasMoreThan, MAX_EXPORT_PARTS, MAX_FILE_BYTES, pastLimit } from './limits.ts';
import type { CompiledKb } from './model.ts';
import { checkReferences, damaged } from './references.ts';
import { openStored } from './stored.ts';
import { structureFaults } from './structure.ts';
import { SchemaMismatch, TOO_DEEP, validated } from './validate.ts';
import { LATEST_VERSION } from './version.ts';

/** The text that is hashed. The rules come last and in pieces, so that the whole text is never in memory twice. */
function* hashedText({ rules: _, ...head }: CompiledKb, rulesText: Iterable<string>): Generator<string> {
  yield `${JSON.stringify(head).slice(0, -1)},"rules":[`;
  yield* rulesText;
  yield ']}';
}

const USUAL_RULE_LENGTH = 500;

const hashWith = (kb: CompiledKb, rulesText: Iterable<string>): string =>
  `sha256:${sha256Of(hashedText(kb, rulesText), USUAL_RULE_LENGTH * kb.rules.length)}`;

function* rulesWritten({ rules }: CompiledKb): Generator<string> {
  for (let at = 0; at < rules.length; at += 20)
    yield (at > 0 ? ',' : '') + JSON.stringify(rules.slice(at, at + 20)).slice(1, -1);
}

const [RULES_BEGIN, RULES_END, INDENT] = ['\n  "rules": [', '\n  ]\n}\n', '\n    '];

/** The same pieces, cut from a file that still has `writeExport`'s layout, which is quicker than writing them again. */
function* rulesCutFrom(text: string): Generator<string> {
  const [start, end] = [text.indexOf(RULES_BEGIN), text.length - RULES_END.length];
  for (let at = start + RULES_BEGIN.length, next = at; at < end; at = next) {
    next = text.indexOf('\n', Math.min(at + 30_000, end));
    yield text.slice(at, next).replaceAll(INDENT, '');
  }
}

/** `kb` must be validated, which puts its keys in one order however it was made. */
const hashInOrder = (kb: CompiledKb): string => hashWith(kb, rulesWritten(kb));

function inFormat(content: object, copies: boolean): CompiledKb {
  try {
    return validated(content, copies);
  } catch (error) {
    if (!(error instanceof SchemaMismatch)) throw error;
    return damaged(`${error.message === TOO_DEEP ? 'it' : ticked(error.path.join('.'))} is ${error.message}`);
  }
}

export const hashOf = (kb: CompiledKb): string => hashInOrder(validated(kb));

/** Reads an exported knowledge base, as text or parsed, and refuses one that could not be run. */
export function readExport(exported: unknown): CompiledKb {
  if (
    typeof exported === 'string' &&
    exported.length > 2 * MAX_EXPORT_PARTS &&
    hasMoreThan(MAX_EXPORT_PARTS, /[[{]/g, [exported])
  )
    throw new HornbookError(pastLimit('this knowledge base', MAX_EXPORT_PARTS, 'parts'));
  const { hash, ...content } = openStored(exported, 'hornbook', LATEST_VERSION, 'knowledge base');
  const kb = inFormat(content, typeof exported !== 'string');
  checkReferences(kb);
  const [fault] = structureFaults(kb, new Dependencies(kb));
  if (fault) damaged(fault.message);
  const isLaidOut =
    typeof exported === 'string' &&
    exported.endsWith(RULES_END) &&
    kb.rules.length > 0 &&
    exported.includes(RULES_BEGIN);
  if (hash !== undefined && !(isLaidOut && hash === hashWith(kb, rulesCutFrom(exported))) && hash !== hashInOrder(kb))
    damaged('it has changed since it was exported, and no longer matches its `hash`');
  return kb;
}

/** One input, variable or rule to a line: small on disk, and a change shows as a short diff. */
export function writeExport(kb: CompiledKb): string {
  const ordered = validated(kb);
  const { format, version, ...content } = ordered;
  const entries = Object.entries({ format, version, hash: hashInOrder(ordered), ...content }).map(([key, value]) => {
    const lines = Array.isArray(value) && value.map((item) => `    ${JSON.stringify(item)}`).join(',\n');
    return `  "${key}": ${lines ? `[\n${lines}\n  ]` : JSON.stringify(value)}`;
  });
  const text = `{\n${entries.join(',\n')}\n}\n`;
  if (text.length > MAX_FILE_BYTES) throw new HornbookError(pastLimit('the export', MAX_FILE_BYTES, 'bytes'));
  return text;
}

/** Whether a file is meant as an export rather than as rules. */
export const isExport = (name: string, text: string): boolean => /\.json$/i.test(name) || /^\s*\{\s*"/.test(text);
