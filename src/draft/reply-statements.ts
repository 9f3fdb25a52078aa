import { printText } from '../kb/print.ts';
import { type Statement, textIn } from '../language/statements.ts';
import { statementIn } from './proposal-status.ts';

const OPENING =
  /^(?:(?:input|output|record|rule|table|define|default)\s+[\p{L}_`]|ensure\s+["“]|first\s+match\b|knowledge\s+base\b)/u;
const CLAUSE = /^(?:[|)\]}]|(?:when|then|else|and|or|overrides)\s|(?:source|label|ask|about)\s+["'“‘])/;
const SHOUTED = /^(?:AND|OR|NOT|WHEN|THEN|ELSE)\s/;
const FIELD = /^(?:[\p{L}_][\p{L}\p{N}_]*|`[^`]+`)\s*:\s*\S/u;

export const isFenceLine = (line: string): boolean => /^\s*(`{3,}|~{3,})[\w-]*\s*$/.test(line);

const isSentence = (line: string): boolean =>
  /[.!?:]$/.test(line) && /\s\p{L}+\s\p{L}+\s/u.test(line) && !/["=]/.test(line);

interface Piece {
  indent: number;
  lines: string[];
}

/** Prose is passed over, but nothing that might be a statement is: a garbled one must be seen to fail. */
function mightBeStatement({ lines: [first = '', ...rest] }: Piece): boolean {
  if (rest.some((line) => /^\s*(when|then|source)\s/.test(line))) return true;
  if (isSentence(first)) return false;
  return OPENING.test(first) || (/->|→|[=<>]/.test(first) && !/^[-*>=<]|[.!?:]$/.test(first));
}

/** Straight after a statement, what is neither prose nor another statement may be the rest of it. */
const runsOn = (line: string, open: Piece): boolean =>
  /^(rule|define|default) /.test(open.lines[0] ?? '') &&
  /\p{L}/u.test(line) &&
  !/^\*\*|[.!?:]$|^\(.*\)$|->|→|^IF\s/i.test(line) &&
  !OPENING.test(line);

/** Cuts a reply into statements. Copying from a chat window often loses indentation, so that is put back. */
export function statementsInReply(text: string): string[] {
  const pieces: Piece[] = [];
  let open: Piece | undefined;
  const lines = text.split('\n');
  for (const [at, written] of lines.entries()) {
    const line = written.trim();
    if (isFenceLine(line)) open = undefined;
    if (line === '' || isFenceLine(line) || /^(#|\/\/)/.test(line)) continue;
    const indent = written.slice(0, written.length - written.trimStart().length).replaceAll('\t', '    ').length;
    const first = open?.lines[0] ?? '';
    const isRecord = first.startsWith('record ');
    const opens = OPENING.test(line) && !first.startsWith('first ');
    if (open && indent > open.indent && !opens) open.lines.push(' '.repeat(indent - open.indent) + line);
    else if (open && (CLAUSE.test(line) || SHOUTED.test(line) || (lines[at - 1]?.trim() && runsOn(line, open))))
      open.lines.push(`${isRecord ? '    ' : '  '}${line}`);
    else if (open && isRecord && FIELD.test(line)) open.lines.push(`  ${line}`);
    else {
      open = { indent, lines: [line] };
      pieces.push(open);
    }
  }
  return pieces.filter(mightBeStatement).map(({ lines }) => lines.join('\n'));
}

/** Makes each `source` name the policy, unless it names another that the project cites. The file's name is ours to know. */
export function citing(text: string, policy: string, others: ReadonlySet<string>): Statement {
  const { words } = statementIn(text);
  let cited = text;
  for (const [at, word] of [...words.entries()].reverse()) {
    const [first, second] = [words[at + 1], words[at + 2]];
    if (word.text !== 'source' || first?.kind !== 'text') continue;
    if (second?.kind !== 'text') cited = `${cited.slice(0, first.from)}${printText(policy)} ${cited.slice(first.from)}`;
    else if (!others.has(textIn(first))) cited = cited.slice(0, first.from) + printText(policy) + cited.slice(first.to);
  }
  return statementIn(cited);
}
