import { printName, printText, RESERVED_WORDS } from '../../kb/print.ts';
import { ticked } from '../../util/wording.ts';
import { nameText, type Word, wordsOf } from '../parse/words.ts';
import type { Diagnostic } from '../syntax/diagnostic.ts';

/** `from` and `to` count from 0 within the problem's line. */
export type QuickFix = { title: string } & (
  | { kind: 'replace'; from: number; to: number; text: string }
  | { kind: 'declare'; name: string }
);

type Replacing = QuickFix & { kind: 'replace' };

const shown = (written: string): string => (/^["`]/.test(written) ? written : ticked(written));

function titleOf(marked: string, replacement: string): string {
  if (replacement === printText(nameText(marked))) return `Put ${shown(marked)} in quotes`;
  const [before, after] = [wordsOf(marked), wordsOf(replacement)];
  const dropped = after.length === 1 && before.length === 2 && before[0]?.text === replacement && before[1];
  if (dropped) return `Remove ${shown(dropped.text)}`;
  const changed = before.length === after.length && after.filter(({ text }, at) => text !== before[at]?.text);
  const isOneName = changed && changed.length === 1 && !/^(each|by|of)$/.test(after[1]?.text ?? '');
  return `Change to ${shown((isOneName && changed[0]?.text) || replacement)}`;
}

/** `one of economy, premium economy`: all are quoted at once, though only the first is reported. */
function quotedChoices(line: string, words: Word[], at: number, separator: RegExp): Replacing | undefined {
  const start = words.findIndex(({ text }, index) => text === 'of' && words[index - 1]?.text === 'one') + 1;
  if (start === 0 || start > at) return undefined;
  const clause = words.findIndex(
    ({ text }, index) => /^(label|ask|about)$/.test(text) && words[index + 1]?.kind === 'text',
  );
  const choices: Word[][] = [[]];
  for (const word of words.slice(start, clause < 0 ? undefined : clause)) {
    if (!separator.test(word.text)) choices.at(-1)?.push(word);
    else if (choices.at(-1)?.length) choices.push([]);
  }
  const isBare = (choice: Word[]) => choice.every(({ kind }) => kind !== 'text');
  const isWellFormed = choices.every((choice) => choice.length === 1 || (choice.length > 1 && isBare(choice)));
  if (!isWellFormed || !choices.flat().some(({ kind }) => kind === 'name')) return undefined;
  const texts = choices.map((choice) => {
    const written = line.slice(choice[0]?.from, choice.at(-1)?.to);
    return isBare(choice) ? printText(nameText(written)) : written;
  });
  const [from = 0, to = 0] = [words[start]?.from, choices.at(-1)?.at(-1)?.to];
  return { kind: 'replace', title: 'Put the choices in quotes', from, to, text: texts.join(', ') };
}

/** `job = self employed`: several plain words that stand where one value does. */
function quotedWords(line: string, words: Word[], at: number): QuickFix | undefined {
  const isPlain = (word: Word | undefined) => word?.kind === 'name' && !RESERVED_WORDS.has(word.text);
  let [first, last] = [at, at];
  while (isPlain(words[first - 1])) first--;
  while (isPlain(words[last + 1])) last++;
  const isValue = /^(!?=|≠|[[,|])$/.test(words[first - 1]?.text ?? '') && words[last + 1]?.text !== '(';
  if (!isPlain(words[at]) || first === last || !isValue) return undefined;
  const [from = 0, to = 0] = [words[first]?.from, words[last]?.to];
  const written = line.slice(from, to);
  return { kind: 'replace', title: `Put ${ticked(written)} in quotes`, from, to, text: printText(written) };
}

/** `job = full-time`, which reads as a subtraction. */
function quotedCompound(line: string, at: number): QuickFix[] {
  return [...line.matchAll(/(?<=[=≠[,|]\s*)\p{L}+(-\p{L}+)+/gu)].flatMap(({ 0: written, index: from }): QuickFix[] => {
    const [to, title] = [from + written.length, `Put ${ticked(written)} in quotes`];
    return from <= at && at < to ? [{ kind: 'replace', title, from, to, text: printText(written) }] : [];
  });
}

/** The possible fixes for a problem, likeliest first. `line` is the text of the line that it starts on. */
export function quickFixes(problem: Diagnostic, line: string): QuickFix[] {
  if (problem.endLine !== problem.line) return [];
  const [from, to] = [problem.column - 1, problem.endColumn - 1];
  const marked = line.slice(from, to);
  if (problem.code === 'syntax' && !problem.replacements) {
    const words = wordsOf(line);
    const at = words.findIndex((word) => word.from === from);
    // An `or` may stand between two choices, or inside one.
    const [split, whole] = [/^(,|or)$/, /^,$/].map((separator) => quotedChoices(line, words, at, separator));
    if (split && whole && split.text !== whole.text)
      return [split, whole].map((each) => ({ ...each, title: `Change to ${each.text}` }));
    const fix = split ?? whole ?? quotedWords(line, words, at);
    return fix ? [fix] : [];
  }
  const fixes = (problem.replacements ?? []).map(
    (text): QuickFix => ({ kind: 'replace', title: titleOf(marked, text), from, to, text }),
  );
  const isType = /:\s*((optional|list\s+of)\s+)*$/.test(line.slice(0, from));
  const isUndeclared =
    /^(undeclared-name|bare-word)$/.test(problem.code) || (problem.code === 'unknown-type' && !isType);
  const name = nameText(wordsOf(marked).find(({ kind }) => kind === 'name')?.text ?? '');
  if (!isUndeclared || !name) return fixes;
  return [
    ...quotedCompound(line, from),
    ...fixes,
    { kind: 'declare', title: `Declare ${shown(printName(name))} as an input`, name },
  ];
}
