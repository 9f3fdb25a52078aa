/** Writes, hashes and reads the exported JSON file of a knowledge base. */
import { sha256Of } from '../util/sha256.ts';
import { ticked } from '../util/wording.ts';
import { arityOf, isBuiltIn } from './built-ins.ts';
import { Dependencies } from './dependencies.ts';
import { HornbookError } from './errors.ts';
import { type Arity, expressionsOf, OPERATOR_ARITY, partsOf } from './expressions.ts';
import { hasMoreThan, MAX_EXPORT_PARTS, MAX_FILE_BYTES, pastLimit } from './limits.ts';
import type { CompiledKb, Expression } from './model.ts';
import { openStored } from './stored.ts';
import { structureFaults } from './structure.ts';
import { SchemaMismatch, TOO_DEEP, validated } from './validate.ts';
import { constantOf } from './values.ts';

function damaged(reason: string): never {
  throw new HornbookError(`this knowledge base is damaged: ${reason}`);
}

function distinct(names: readonly string[]): Set<string> {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) damaged(`the name ${ticked(name)} is used twice`);
    seen.add(name);
  }
  return seen;
}

const NO_LOCALS: readonly string[] = [];

function checkReferences(kb: CompiledKb): void {
  const readable = distinct([...kb.inputs, ...kb.variables].map(({ name }) => name));
  const concluded = new Set(kb.variables.map(({ name }) => name));
  const tables = new Set(kb.tables.map(({ name }) => name));
  distinct(kb.functions.map(({ name }) => name));
  distinct([...tables, ...kb.rules.map(({ id }) => id)]);

  const arities = new Map(
    kb.functions.map(({ name, parameters: { length } }): [string, Arity] => [name, [length, length]]),
  );
  const refuse = (owner: string, what: string) => damaged(`${ticked(owner)} ${what}`);
  const check = (part: Expression, owner: string, locals: readonly string[]): void => {
    if (part.kind === 'variable' || part.kind === 'local') {
      const known = part.kind === 'local' ? locals.includes(part.name) : readable.has(part.name);
      if (!known) refuse(owner, `reads ${ticked(part.name)}, which does not exist`);
    } else if (part.kind === 'operation' || part.kind === 'call') {
      const name = part.kind === 'call' ? part.name : part.op;
      const arity =
        part.kind === 'call' ? (arities.get(name) ?? (isBuiltIn(name) && arityOf(name))) : OPERATOR_ARITY[part.op];
      if (!arity) refuse(owner, `uses ${ticked(name)}, which does not exist`);
      else if (part.args.length < arity[0] || part.args.length > arity[1]) {
        refuse(owner, `gives ${ticked(name)} the wrong number of values`);
      }
    } else if (part.kind === 'number' || part.kind === 'date' || part.kind === 'datetime') {
      if (constantOf(part) === undefined)
        refuse(owner, `holds ${ticked(part.value)}, which is not a valid ${part.kind}`);
    }
    const parts = partsOf(part);
    for (let at = 0; at < parts.length; at++)
      check(parts[at] as Expression, owner, part.kind === 'each' && at > 0 ? [...locals, part.item] : locals);
  };
  for (const { body, name, parameters } of kb.functions) {
    check(body, name, [...distinct(parameters.map((parameter) => parameter.name))]);
  }
  for (const rule of kb.rules) {
    for (const expression of expressionsOf(rule)) check(expression, rule.id, NO_LOCALS);
    const stray = rule.conclusions.find(({ variable }) => !concluded.has(variable));
    if (stray) refuse(rule.id, `concludes ${ticked(stray.variable)}, which is not one of its variables`);
    if (rule.table !== undefined && !tables.has(rule.table)) damaged(`the table of ${ticked(rule.id)} does not exist`);
    if (rule.kind === 'default' && rule.conclusions.some(({ action }) => action === 'add')) {
      refuse(rule.id, `is a default, so it cannot add`);
    }
    const unconditional = rule.kind === 'default' || rule.kind === 'define';
    if (unconditional && (rule.conditions.length + rule.overrides.length > 0 || rule.firstMatch !== undefined)) {
      refuse(rule.id, `must apply unconditionally`);
    }
  }
}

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
  const { hash, ...content } = openStored(exported, 'hornbook', 1, 'knowledge base');
  const kb = inFormat(content, typeof exported !== 'string');
  checkReferences(kb);
  const [fault] = structureFaults(kb.rules, new Dependencies(kb));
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
