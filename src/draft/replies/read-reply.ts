import { createScanner } from 'jsonc-parser';
import { HornbookError } from '../../kb/errors.ts';
import { isObject, isRecord, type Json, type JsonObject, parseJson } from '../../kb/json.ts';
import { ModelError } from '../../llm/model-error.ts';
import { unlessThrown } from '../../util/catching.ts';
import { counted } from '../../util/wording.ts';
import type { ClauseAccount, DraftExample } from '../draft.ts';
import { parseStatement } from '../draft-statements.ts';
import { CHAT_FORM, casesReply, rulesReply } from '../prompts/prompts.ts';
import { nameKeyOf } from '../review/proposal-status.ts';
import { isFenceLine, statementsInReply } from './reply-statements.ts';

/** A model's reply, parsed but not yet checked. */
export interface DraftReply {
  statements: string[];
  /** The reply broke off within the last statement, or may have. */
  cutOff: boolean;
  remove: string[];
  accounts: ClauseAccount[];
  cases: Omit<DraftExample, 'id' | 'state'>[];
  /** What the person should know about how it was read. */
  notes: string[];
  /** The hashes from the prompt (see `stampsOf`), if a chat reply repeats them. */
  stamps?: { policy: string; requests: string };
}

const NOTHING: DraftReply = { statements: [], cutOff: false, remove: [], accounts: [], cases: [], notes: [] };

const jsonIn = (text: string): Json | undefined => unlessThrown(HornbookError, () => parseJson(text));

/** Every outermost `{…}`, however the text between them is laid out. */
function objectsIn(text: string): string[] {
  const objects: string[] = [];
  const scanner = createScanner(text, true);
  let [depth, start] = [0, 0];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const at = scanner.getTokenOffset();
    // A case that lacks a closing brace must not swallow those after it.
    if (text[at] === '{' && (depth === 0 || text[at - 1] === '\n')) {
      if (depth > 0) objects.push(text.slice(start, at));
      [depth, start] = [1, at];
    } else if (text[at] === '{') depth++;
    else if (text[at] === '}' && depth > 0 && --depth === 0) objects.push(text.slice(start, at + 1));
  }
  return depth > 0 ? [...objects, text.slice(start)] : objects;
}

const clauseNumbers = (written: unknown): number[] =>
  [written]
    .flat()
    .map(Number)
    .filter((number) => Number.isSafeInteger(number) && number > 0);

function readCases(text: string): Pick<DraftReply, 'cases' | 'notes'> {
  const written = objectsIn(text).map(jsonIn);
  const cases = written.flatMap((each, at) => {
    if (!isObject(each) || !isRecord(each.facts) || !isRecord(each.expect)) return [];
    const facts = { ...each.facts, ...(typeof each.today === 'string' && { today: each.today }) } as JsonObject;
    const name = typeof each.name === 'string' ? each.name : `Case ${at + 1}`;
    return { name, clauses: clauseNumbers(each.clauses), facts, expect: each.expect as JsonObject };
  });
  const lost = written.length - cases.length;
  return { cases, notes: lost > 0 ? [`${counted(lost, 'example case')} in the reply could not be read.`] : [] };
}

const ACCOUNT =
  /^[\s*|-]*(?:clauses?\s*)?\[?(\d[\d\s,–[\]-]*?)\]?[\s*:.|—–-]+(?:has\s+|needs\s+)?(rules?|none|ambiguous)\b[\s*:|—–-]*(.*?)[\s|]*$/i;
const MAX_CLAUSES = 100_000;

function readAccounts(text: string): ClauseAccount[] {
  // A question may stand on the line after its clause, or after the clause's rules.
  const lines = text
    .replace(/^(.*\b(?:ambiguous|none)\W*)\n\s*(?=[^\d\s`[|-])/gim, '$1 ')
    .replace(/^([^:\n]*?\d\W*)(rules?\b.*?)[;,.]\s*(ambiguous\s*:)/gim, '$1$2\n$1$3');
  return lines.split('\n').flatMap((line) => {
    const [, numbers = '', word = '', note = ''] = ACCOUNT.exec(line.slice(0, 5000)) ?? [];
    const says = /^r/i.test(word) ? 'rules' : /^n/i.test(word) ? 'none' : 'ambiguous';
    return [...numbers.matchAll(/(\d+)(?:[\s\]]*[–-][\s[]*(\d+))?/g)].flatMap(([, from, to = from]) => {
      const length = Math.min(Number(to), MAX_CLAUSES) - Number(from) + 1;
      return Array.from({ length }, (_, step): ClauseAccount => ({ clause: Number(from) + step, says, note }));
    });
  });
}

function readStructured(json: unknown): DraftReply | undefined {
  const rules = rulesReply.safeParse(json).data;
  if (rules) {
    const statements = statementsInReply([...rules.variables, ...rules.rules].join('\n\n'));
    return { ...NOTHING, statements, remove: rules.remove, accounts: rules.clauses };
  }
  const values = (pairs: { name: string; value: string }[]): JsonObject =>
    Object.fromEntries(
      pairs.map(({ name, value }) => [name, value.trim() === 'null' ? null : (jsonIn(value) ?? value)]),
    );
  const cases = casesReply.safeParse(json).data?.cases.map(({ name, clauses, facts, expect }) => ({
    name,
    clauses: clauseNumbers(clauses),
    facts: values(facts),
    expect: values(expect),
  }));
  return cases && { ...NOTHING, cases };
}

/** A provider's reply, which was asked for as JSON. */
export function readStructuredReply(text: string, of: 'rules' | 'cases'): DraftReply {
  const json = jsonIn(text) ?? jsonIn(objectsIn(text).at(-1) ?? '');
  const reply = isObject(json) && of in json ? readStructured(json) : undefined;
  if (reply) return reply;
  throw new ModelError(
    'malformed',
    'The model’s reply is not in the form that was asked for. Try again, or choose another model.',
  );
}

const MARKER =
  /^[\s#*>`\\]*(?:\\?=){2,}\s*(VARIABLES|CASES|RULES|REMOVE|CLAUSES|END)(?:\s+([\da-f]{4})-([\da-f]{4}))?\s*(?:\\?=){2,}[\s*`]*$/i;

type Sections = Map<string, string[]>;

/** Splits a reply into sections at its markers. A marker after END begins another attempt. */
function attemptsOf(lines: readonly string[]): Sections[] {
  const attempts: Sections[] = [];
  let open: string[] | undefined;
  for (const line of lines) {
    const name = MARKER.exec(line)?.[1]?.toUpperCase();
    if (!name) open?.push(line);
    else {
      if (attempts.length === 0 || (attempts.at(-1)?.has('END') && name !== 'END')) attempts.push(new Map());
      open = attempts.at(-1)?.get(name) ?? [];
      attempts.at(-1)?.set(name, open);
    }
  }
  return attempts;
}

/** Combines two attempts. The second replaces the first if it is as long and accounts for clauses, or else corrects it. */
function combineAttempts(first: DraftReply, next: DraftReply): DraftReply {
  if (next.statements.length + next.accounts.length + next.remove.length + next.cases.length === 0) return first;
  if (next.accounts.length > 0 && next.statements.length >= first.statements.length) {
    const note = 'The reply starts over after its END line. Only the last version was taken.';
    return { ...next, notes: [...next.notes, note] };
  }
  const keyIn = (text: string) => nameKeyOf(parseStatement(text));
  const corrected = new Set(next.statements.map(keyIn));
  return {
    statements: [...first.statements.filter((text) => !corrected.has(keyIn(text))), ...next.statements],
    cutOff: next.cutOff,
    remove: [...first.remove, ...next.remove],
    accounts: [...first.accounts, ...next.accounts],
    cases: [...first.cases, ...next.cases],
    notes: [...first.notes, ...next.notes, 'The reply goes on after its END line. That was taken as a correction.'],
  };
}

/** Without markers, the code blocks are the reply, or else all of it is. */
function codeIn(lines: readonly string[]): string {
  const blocks = lines.join('\n').split(/^[^\S\n]*(?:`{3,}|~{3,})[\w-]*[^\S\n]*$/m);
  return blocks.filter((_, at) => blocks.length === 1 || at % 2 === 1).join('\n```\n');
}

function readMarked(sections: Sections): DraftReply[] {
  const section = (name: string) => (sections.get(name) ?? []).join('\n');
  const { cases, notes } = readCases(section('CASES'));
  const last = [...sections.keys()].at(-1);
  const unfinished =
    'The reply lacks its END line, so it may have been cut off. What it left out is shown as not covered.';
  const afterEnd = statementsInReply(section('END')).filter((text) => parseStatement(text).name !== '');
  const reply = {
    statements: statementsInReply(`${section('VARIABLES')}\n\`\`\`\n${section('RULES')}`),
    cutOff: last === 'RULES' || last === 'VARIABLES',
    remove: (sections.get('REMOVE') ?? [])
      .filter((line) => line.trim() !== '' && !isFenceLine(line))
      .flatMap((line) => line.replace(/\s*[(#:].*/, '').split(',')),
    accounts: readAccounts(section('CLAUSES')),
    cases,
    notes: sections.has('END') ? notes : [...notes, unfinished],
  };
  return [reply, { ...NOTHING, statements: afterEnd }];
}

/** A reply pasted from a chat window, with whatever the model said around it. */
export function readChatReply(pasted: string): DraftReply {
  if (pasted.includes(CHAT_FORM)) {
    throw new HornbookError(
      'this is the prompt, not the reply; paste the prompt into a chat window, and bring back the answer',
    );
  }
  const lines = pasted
    .replace(/<think(ing)?>[\s\S]*?<\/think(ing)?>/g, '')
    // Copying from a page or a terminal can add invisible characters and colour codes.
    .replace(/[\ufeff\u200b]|\p{Cc}\[[\d;]*m/gu, '')
    .replaceAll('\u00a0', ' ')
    .split(/\r\n?|\n/);
  const attempts = attemptsOf(lines);
  const code = codeIn(lines);
  const reply =
    attempts.length > 0
      ? attempts.flatMap(readMarked).reduce(combineAttempts)
      : (readStructured(jsonIn(code)) ?? {
          ...NOTHING,
          statements: statementsInReply(code),
          accounts: readAccounts(lines.join('\n')),
        });
  const [, , policy, requests] = lines.map((line) => MARKER.exec(line.toLowerCase())).findLast((end) => end?.[2]) ?? [];
  if (attempts[0]?.has('END') || reply.statements.length + reply.accounts.length + reply.cases.length > 0)
    return { ...reply, ...(policy && requests && { stamps: { policy, requests } }) };
  throw new HornbookError(
    'there are no rules in this reply; copy all of the model’s answer, from `=== VARIABLES ===` to `=== END ===`',
  );
}
