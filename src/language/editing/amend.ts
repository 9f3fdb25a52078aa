/** Adds to statements that stand already, and leaves the rest of their text as it is. */
import type { Place } from '../../kb/model.ts';
import { printName, printText } from '../../kb/print.ts';
import { sameText } from '../../kb/text.ts';
import { type Splice, spliced } from '../../util/splice.ts';
import { nameText, type Word } from '../parse/words.ts';
import { type Statement, statementsOf, textIn } from '../statements.ts';
import type { Source } from '../syntax/diagnostic.ts';

export type Amendment =
  /** One more choice for a variable, in its declaration or in the `type` that this names. */
  | { kind: 'choice'; variable: string; choice: string }
  /** `name` is for rules that have no `knowledge base` line yet. */
  | { kind: 'as of'; date: string; name: string }
  /** A `from` line for a `define` of the whole case, with any lines under it. */
  | { kind: 'period'; variable: string; from: string; text: string };

type Insertion = Splice & { path: string };

const insertion = (path: string, at: number, text: string): Insertion => ({ path, from: at, to: at, text });

/** Puts a clause under one of a statement's lines, past any comment on it. */
function clauseUnder({ file, lines }: Statement, at: number, clause: string): Insertion {
  const end = lines.at(at)?.to ?? 0;
  // A closing bracket may stand at the start of its line.
  const margin = lines.find(({ indent }) => indent > 0)?.indent ?? 2;
  return insertion(file.path, end, `\n${clause.replace(/^/gm, ' '.repeat(margin))}`);
}

/** The written choices of the type that starts with these words. */
function choicesIn(words: Word[], statements: Statement[]): Word[] {
  const start = words.findIndex(({ text }) => !/^(optional|list|of)$/.test(text));
  const [first, second, ...rest] = words.slice(start);
  if (first?.text === 'one' && second?.text === 'of') {
    const end = rest.findIndex(({ kind, text }, at) => (at % 2 ? text !== ',' : kind !== 'text'));
    return rest.slice(0, end < 0 ? undefined : end).filter(({ kind }) => kind === 'text');
  }
  const named = statements.find(({ kind, name }) => kind === 'type' && name === nameText(first?.text ?? ''));
  const others = statements.filter((each) => each !== named);
  return named ? choicesIn(named.words.slice(3), others) : [];
}

/** A variable that is not declared needs none, since it takes whatever rules conclude. */
function choiceAt(place: Place | undefined, choice: string, statements: Statement[]): Insertion[] {
  const words = statements
    .filter(({ file }) => file.path === (place?.file ?? file.path))
    .flatMap((statement) => statement.words);
  const from = place && (words[0]?.file.lineStarts[place.line - 1] ?? 0) + place.column - 1;
  const name = words.findIndex((word) => word.from === from);
  const colon = name + (words[name + 1]?.text === '.' ? 3 : 1);
  const choices = name >= 0 && words[colon]?.text === ':' ? choicesIn(words.slice(colon + 1), statements) : [];
  const last = choices.at(-1);
  const isNew = last && !choices.some((word) => sameText(textIn(word), choice));
  return isNew ? [insertion(last.file.path, last.to, `, ${printText(choice)}`)] : [];
}

/** `places` are those of the compiled sources. A new `knowledge base` line goes in the file at `path`. */
export function amended(
  sources: readonly Source[],
  path: string,
  amendments: readonly Amendment[],
  places: ReadonlyMap<string, Place>,
): Source[] {
  const statements = amendments.length > 0 ? sources.flatMap(statementsOf) : [];
  const insertions = amendments.flatMap((amendment): Insertion | Insertion[] => {
    if (amendment.kind === 'choice') return choiceAt(places.get(amendment.variable), amendment.choice, statements);
    if (amendment.kind === 'as of') {
      const [heading, clause] = [statements.find(({ kind }) => kind === 'heading'), `as of ${amendment.date}`];
      if (heading) return clauseUnder(heading, -1, clause);
      return insertion(path, 0, `knowledge base ${printName(amendment.name)}\n  ${clause}\n\n`);
    }
    const define = statements.find(({ kind, name }) => kind === 'define' && name === amendment.variable);
    if (!define) throw new Error(`The rules have changed, and do not define ${amendment.variable}.`);
    const later = define.lines.findIndex(({ text }) => (/^from\s+([\d-]+)/.exec(text)?.[1] ?? '') > amendment.from);
    return clauseUnder(define, later < 0 ? -1 : later - 1, amendment.text);
  });
  // Two conclusions may bring the same new choice to one type.
  const distinct = insertions.filter(
    (one, at) =>
      at ===
      insertions.findIndex(
        (other) => other.from === one.from && sameText(other.text, one.text) && other.path === one.path,
      ),
  );
  return sources.map((source) => {
    const own = distinct.filter((each) => each.path === source.path);
    return own.length > 0 ? { ...source, text: spliced(source.text, own) } : source;
  });
}
