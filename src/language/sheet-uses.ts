/** Finds the files that tables are kept in, so that they can be read before the rules are compiled. */
import { uniqueBy } from '../util/collections.ts';
import { wordsOf } from './parse/words.ts';
import { textIn } from './statements.ts';
import type { SheetUse, Source } from './syntax/diagnostic.ts';

/** `from` and `to` are where the file's name stands in the text, with its quotes. */
export type PlacedSheetUse = SheetUse & { from: number; to: number };

const indentOf = (line: string): number => (/^[ \t]*/.exec(line)?.[0] ?? '').replaceAll('\t', '    ').length;

/** The statement that starts here, up to its second row. No table in a sheet has one, and others may have thousands. */
function openingAt(text: string, start: number): string {
  const lines = /.*(?:\r\n?|\n|$)/y;
  lines.lastIndex = start;
  const indent = indentOf(lines.exec(text)?.[0] ?? '');
  let [end, rows] = [lines.lastIndex, 0];
  for (let line = lines.exec(text)?.[0]; line && rows < 3; line = lines.exec(text)?.[0]) {
    if (indentOf(line) <= indent && !/^\s*(#|\||$)/.test(line)) break;
    if (/^\s*\|/.test(line)) rows++;
    end = lines.lastIndex;
  }
  return text.slice(start, end);
}

function usesIn({ path, text }: Source): PlacedSheetUse[] {
  if (!/\bfrom\s*["'“”„‘’]/.test(text)) return [];
  return [...text.matchAll(/(?<=^\uFEFF?)[ \t]*table[ \t]/gm)].flatMap(({ index }) => {
    // `wordsOf` counts in a text with plain line ends, which must stay as long as this one.
    const words = wordsOf(openingAt(text, index).replaceAll('\r', ' '));
    const file = words.find((word, at) => word.kind === 'text' && words[at - 1]?.text === 'from');
    if (!file) return [];
    const named = words.findLastIndex(
      (word, at) => at > 1 && word.text === 'encoding' && /^(name|text)$/.test(words[at + 1]?.kind ?? ''),
    );
    const value = named < 0 ? undefined : words[named + 1];
    const encoding =
      value?.kind === 'text' ? textIn(value) : value && /^[\w-]+/.exec(value.file.text.slice(value.from))?.[0];
    return {
      rules: path,
      name: textIn(file),
      ...(encoding && { encoding }),
      from: index + file.from,
      to: index + file.to,
    };
  });
}

export const placedSheetUsesIn = (sources: readonly Source[]): PlacedSheetUse[] => sources.flatMap(usesIn);

export const isSameUse = (a: SheetUse, b: SheetUse): boolean =>
  a.rules === b.rules && a.name === b.name && a.encoding === b.encoding;

/** Each use once. */
export function sheetUsesIn(sources: readonly Source[]): SheetUse[] {
  const uses = placedSheetUsesIn(sources).map(({ from: _, to: __, ...use }) => use);
  return uniqueBy(uses, (use) => JSON.stringify(use));
}

/**
 * Where the file may be, in the order to look: beside the rules that name it, then from the top of the project. There is
 * no such place for a name that leads out of the project.
 */
export function placesOfSheet({ rules, name }: SheetUse): string[] {
  if (/^([\\/~]|[a-z]+:)|\0/i.test(name)) return [];
  const from = (steps: string[]): string[] => {
    for (const step of name.split(/[\\/]/)) {
      if (step === '..' && steps.pop() === undefined) return [];
      if (step !== '' && step !== '.' && step !== '..') steps.push(step);
    }
    return [steps.join('/')];
  };
  return [...new Set([...from(rules.split('/').slice(0, -1)), ...from([])])];
}
