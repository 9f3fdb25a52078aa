import { nameText, wordsIn } from '../parse/words.ts';
import type { Source } from '../syntax/diagnostic.ts';
import { SourceFile } from '../syntax/source-file.ts';
import { type Occurrence, occurrencesIn, type Referent, sameReferent } from './occurrences.ts';

export interface NameUse extends Pick<Occurrence, 'path' | 'role'> {
  line: number;
  column: number;
  /** Its line, or as much of it as shows the name. */
  text: string;
}

const LEAD = 40;
const LONGEST = 160;

/** A name in a statement with a syntax error is taken for the one thing of that name, if there is only one. */
function guessAt(file: SourceFile, offset: number, all: Occurrence[]): Referent | undefined {
  const from = file.lineStarts[file.at(offset)[0] - 1] ?? 0;
  const to = file.lineStarts[file.at(offset)[0]] ?? file.text.length;
  if (all.some((each) => each.path === file.path && each.from >= from && each.from < to)) return undefined;
  const words = wordsIn({ file, from, to });
  const at = words.findIndex((word) => word.kind === 'name' && word.from <= offset && offset <= word.to);
  const word = words[at];
  // Before a text, a word opens a clause such as `label`.
  if (!word || words[at + 1]?.kind === 'text') return undefined;
  const [first, ...rest] = all
    .map(({ meaning }) => meaning)
    .filter(({ name, kind }) => name === nameText(word.text) && kind !== 'local');
  return first && rest.every((other) => sameReferent(first, other)) ? first : undefined;
}

/** The name at an offset, and everywhere that it means the same. The texts have `\n` for every line end. */
export function usesAt(
  sources: readonly Source[],
  path: string,
  offset: number,
): { name: string; uses: NameUse[] } | undefined {
  const all = occurrencesIn(sources);
  const files = new Map(sources.map((source) => [source.path, new SourceFile(source)]));
  const own = files.get(path);
  const found = all.find((each) => each.path === path && each.from <= offset && offset <= each.to);
  const meaning = found?.meaning ?? (own && guessAt(own, offset, all));
  if (!meaning) return undefined;
  const uses = all
    .filter((each) => sameReferent(each.meaning, meaning))
    .map(({ path, from, role }) => {
      const file = files.get(path) as SourceFile;
      const [line, column] = file.at(from);
      const start = from - Math.min(column - 1, LEAD);
      const [text = ''] = file.text.slice(start, start + LONGEST).split('\n');
      return { path, role, line, column, text: (column - 1 > LEAD ? '…' : '') + text.trim() };
    });
  return { name: meaning.name, uses };
}

/** Where a name is declared, or else everywhere that it is concluded. An undeclared input has neither. */
export function definitionsAmong(uses: readonly NameUse[]): NameUse[] {
  const declared = uses.filter(({ role }) => role === 'declares');
  return declared.length > 0 ? declared : uses.filter(({ role }) => role === 'concludes');
}
