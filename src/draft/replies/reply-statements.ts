import { printText } from '../../kb/print.ts';
import { indented } from '../../language/editing/write-declarations.ts';
import { NAMED_STATEMENTS, TITLED_STATEMENTS, wordsOf } from '../../language/parse/words.ts';
import { textIn } from '../../language/statements.ts';
import { type DraftStatement, draftStatementsOf, parseStatement } from '../draft-statements.ts';

const [NAMED, TITLED] = [NAMED_STATEMENTS.join('|'), TITLED_STATEMENTS.join('|')];
const OPENING = new RegExp(
  `^(?:(?:${NAMED})\\s+[\\p{L}_\`]|(?:${TITLED})\\s+["“]|first\\s+match\\b|for\\s+each\\s+\\S+\\s+in\\s|knowledge\\s+base\\b)`,
  'u',
);
const CLAUSE =
  /^(?:[|)\]}]|(?:when|then|else|and|or|overrides|where|assume|order by|in force|as of)\s|from \d{4}-|(?:source|label|ask|about|because)\s+["'“‘])/;
const UPPER_CASE_KEYWORD = /^(?:AND|OR|NOT|WHEN|THEN|ELSE)\s/;
const FIELD = /^(?:[\p{L}_][\p{L}\p{N}_]*|`[^`]+`)\s*:\s*\S/u;

export const isFenceLine = (line: string): boolean => /^\s*(`{3,}|~{3,})[\w-]*\s*$/.test(line);

const isSentence = (line: string): boolean =>
  /[.!?:]$/.test(line) && /\s\p{L}+\s\p{L}+\s/u.test(line) && !/["=]/.test(line);

interface Candidate {
  indent: number;
  lines: string[];
}

/** Prose is skipped, but anything that might be a statement is kept, so that a garbled one is reported as an error. */
function mightBeStatement({ lines: [first = '', ...rest] }: Candidate): boolean {
  if (rest.some((line) => /^\s*(when|then|source)\s/.test(line))) return true;
  if (isSentence(first)) return false;
  return OPENING.test(first) || (/->|→|[=<>]/.test(first) && !/^[-*>=<]|[.!?:]$/.test(first));
}

/** Whether an unindented line continues the statement above it, because it is neither prose nor a new statement. */
const continuesStatement = (line: string, open: Candidate): boolean =>
  /^(rule|define|default) /.test(open.lines[0] ?? '') &&
  /\p{L}/u.test(line) &&
  !/^\*\*|[.!?:]$|^\(.*\)$|->|→|^IF\s/i.test(line) &&
  !OPENING.test(line);

/** Whether a statement reads this name without giving it a meaning of its own, as a `for` or a parameter does. */
function usesItem(text: string, item: string): boolean {
  const words = wordsOf(text).map((word) => word.text);
  const uses = words.flatMap((word, at) => (word === item && words[at - 1] !== '.' ? at : []));
  return (
    uses.length > 0 && !uses.some((at) => words[at - 1] === 'for' || words[at - 1] === 'each' || words[at + 1] === ':')
  );
}

/** A `for each` with nothing under it has lost its indentation. It takes back the later statements that use its item. */
function withBlocksRestored(texts: readonly string[]): string[] {
  const at = texts.findLastIndex((text) => parseStatement(text)?.block?.statements.length === 0);
  const heading = texts[at];
  if (heading === undefined) return [...texts];
  const item = wordsOf(heading)[2]?.text ?? '';
  const later = texts.slice(at + 1);
  const inside = later.filter((text) => usesItem(text, item));
  if (inside.length === 0) return [...withBlocksRestored(texts.slice(0, at)), heading, ...later];
  const block = [heading, ...inside.map((text) => indented(text))].join('\n');
  return withBlocksRestored([...texts.slice(0, at), block, ...later.filter((text) => !inside.includes(text))]);
}

/**
 * Cuts a reply into statements. Each one in a block comes by itself, under the block's heading.
 * Copying from a chat window often loses indentation, so that is put back.
 */
export function statementsInReply(text: string): string[] {
  const candidates: Candidate[] = [];
  let open: Candidate | undefined;
  const lines = text.split('\n');
  for (const [at, written] of lines.entries()) {
    const line = written.trim();
    if (isFenceLine(line)) open = undefined;
    if (line === '' || isFenceLine(line) || /^(#|\/\/)/.test(line)) continue;
    const indent = written.slice(0, written.length - written.trimStart().length).replaceAll('\t', '    ').length;
    const first = open?.lines[0] ?? '';
    const isRecord = first.startsWith('record ');
    const opens = OPENING.test(line) && !/^(first|for) /.test(first);
    if (open && indent > open.indent && !opens) open.lines.push(' '.repeat(indent - open.indent) + line);
    else if (
      open &&
      (CLAUSE.test(line) || UPPER_CASE_KEYWORD.test(line) || (lines[at - 1]?.trim() && continuesStatement(line, open)))
    )
      open.lines.push(`${isRecord ? '    ' : '  '}${line}`);
    else if (open && isRecord && FIELD.test(line)) open.lines.push(`  ${line}`);
    else {
      open = { indent, lines: [line] };
      candidates.push(open);
    }
  }
  const texts = withBlocksRestored(candidates.filter(mightBeStatement).map(({ lines }) => lines.join('\n')));
  return texts.flatMap((text) =>
    text.startsWith('for ') ? draftStatementsOf({ path: '', text }).map((each) => each.text) : text,
  );
}

/** Sets the file of each `source` to the policy, unless the project cites that file. Models often get the name wrong. */
export function withPolicyCited(text: string, policy: string, others: ReadonlySet<string>): DraftStatement {
  const words = wordsOf(text);
  let cited = text;
  for (const [at, word] of [...words.entries()].reverse()) {
    const [first, second] = [words[at + 1], words[at + 2]];
    if (word.text !== 'source' || first?.kind !== 'text') continue;
    if (second?.kind !== 'text') cited = `${cited.slice(0, first.from)}${printText(policy)} ${cited.slice(first.from)}`;
    else if (!others.has(textIn(first))) cited = cited.slice(0, first.from) + printText(policy) + cited.slice(first.to);
  }
  return parseStatement(cited);
}
