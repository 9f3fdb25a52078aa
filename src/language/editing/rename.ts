import { HornbookError } from '../../kb/errors.ts';
import { type CompiledKb, TODAY } from '../../kb/model.ts';
import { printName } from '../../kb/print.ts';
import { literalPattern } from '../../kb/text.ts';
import { cached } from '../../util/cache.ts';
import { spliced } from '../../util/splice.ts';
import { ticked } from '../../util/wording.ts';
import { compileSources } from '../compile.ts';
import { nameText } from '../parse/words.ts';
import { isError, type Source } from '../syntax/diagnostic.ts';
import { type Occurrence, occurrencesIn, type Referent, sameReferent } from './occurrences.ts';

export interface Caret {
  path: string;
  offset: number;
}

interface RenamedSources {
  meaning: Referent;
  /** All of them, in the order given. */
  sources: Source[];
  /** How many times the name is written. */
  count: number;
}

const NOUNS: Record<Referent['kind'], string> = {
  variable: 'an input or variable',
  rule: 'a rule or table',
  function: 'a function',
  record: 'a record or a type',
  field: 'another field of this record',
  local: 'another parameter',
};

/** Reads the name that the user typed, with or without backticks. */
export function parseNewName(typed: string): string {
  const name = nameText(typed.trim()).trim();
  if (name === '') throw new HornbookError('type the new name');
  if (/[`\p{Cc}]/u.test(name)) throw new HornbookError('a name cannot hold a backtick, a tab or a line break');
  return name;
}

function meaningAt(found: Occurrence[], { path, offset }: Caret): Referent {
  const { meaning } = found.find((each) => each.path === path && each.from <= offset && offset <= each.to) ?? {};
  if (!meaning)
    throw new HornbookError(
      'only an input, variable, rule, table, function, type, record, field or item can be renamed',
    );
  if (meaning.kind === 'variable' && meaning.name === TODAY)
    throw new HornbookError('`today` is part of the language, and keeps its name');
  return meaning;
}

function replaced(sources: readonly Source[], found: Occurrence[], meaning: Referent, name: string): RenamedSources {
  const own = found.filter((each) => sameReferent(each.meaning, meaning));
  const changed = sources.map(({ path, text, ...rest }) => {
    const splices = own.filter((each) => each.path === path).map((each) => ({ ...each, text: printName(name) }));
    return { path, text: spliced(text, splices), ...rest };
  });
  return { meaning, sources: changed, count: own.length };
}

/** Replaces every use of the name at the caret, without checking for clashes. */
export function replaceName(sources: readonly Source[], caret: Caret, name: string): RenamedSources {
  const found = occurrencesIn(sources);
  return replaced(sources, found, meaningAt(found, caret), name);
}

/** For each name, the position of the first that means the same. A rename must leave this as it is. */
function firstIndexes(found: Occurrence[]): number[] {
  const firsts = new Map<string, number>();
  return found.map(({ meaning: { kind, name, owner } }, at) => cached(firsts, `${kind}\n${owner}\n${name}`, () => at));
}

/** Like `replaceName`, but refuses a name that is taken, or that would hide another or be hidden by one. */
export function replaceNameSafely(sources: readonly Source[], caret: Caret, name: string): RenamedSources {
  const found = occurrencesIn(sources);
  const meaning = meaningAt(found, caret);
  const isTaken =
    found.some((each) => sameReferent(each.meaning, { ...meaning, name })) ||
    (meaning.kind === 'variable' && name === TODAY);
  if (isTaken && name !== meaning.name) throw new HornbookError(`${ticked(name)} already names ${NOUNS[meaning.kind]}`);
  const result = replaced(sources, found, meaning, name);
  const after = occurrencesIn(result.sources);
  const [was, is] = [firstIndexes(found), firstIndexes(after)];
  const at = was.findIndex(
    (first, index) => first !== is[index] || found[index]?.meaning.kind !== after[index]?.meaning.kind,
  );
  const confused = found[at] ?? (after.length > found.length ? found.at(-1) : undefined);
  if (!confused) return result;
  const { text = '' } = sources.find(({ path }) => path === confused.path) ?? {};
  const line = text.slice(0, confused.from).split('\n').length;
  throw new HornbookError(`${ticked(name)} already means something else near line ${line} of ${confused.path}`);
}

/** Whether two compiled parts differ only in that name, and in what follows from it. */
function isAlike(before: unknown, after: unknown, unrenamed: (text: string) => string): boolean {
  if (typeof before === 'string' && typeof after === 'string')
    return before === after || unrenamed(before) === unrenamed(after);
  if (typeof before !== 'object' || typeof after !== 'object' || !before || !after) return before === after;
  const [a, b] = [before, after] as [Record<string, unknown>, Record<string, unknown>];
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => /^(id|at|place)$/.test(key) || isAlike(a[key], b[key], unrenamed))
  );
}

const logicOf = (kb: CompiledKb) => [
  kb.rules,
  kb.functions,
  kb.tables,
  kb.blocks,
  kb.requirements,
  kb.ensures,
  kb.asOf,
];

/** Renames in rules that compile to `before`. Throws a `HornbookError` unless they mean the same afterwards. */
export function renameInRules(
  sources: readonly Source[],
  before: CompiledKb,
  caret: Caret,
  name: string,
  compile = (renamed: readonly Source[], _from: string) => compileSources(renamed),
): RenamedSources & { kb: CompiledKb } {
  const result = replaceNameSafely(sources, caret, name);
  const { kb, diagnostics } = compile(result.sources, result.meaning.name);
  if (!kb) {
    const error = diagnostics.find(isError);
    throw new HornbookError(`that would bring an error on line ${error?.line} of ${error?.file}: ${error?.message}`);
  }
  // The name may be one step of another, such as `lines[].paid`.
  const step = new RegExp(`(?<=^|\\.)${literalPattern(name)}(?=$|\\.|\\[\\])`, 'g');
  const unrenamed = (text: string) => text.replaceAll('`', '').replace(step, () => result.meaning.name);
  if (!isAlike(logicOf(before), logicOf(kb), unrenamed))
    throw new HornbookError(`the rules would mean something else with the name ${ticked(name)}`);
  return { ...result, kb };
}
