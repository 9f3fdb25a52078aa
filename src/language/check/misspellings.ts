import { distance } from 'fastest-levenshtein';
import { expressionsIn } from '../../kb/expressions.ts';
import { printName } from '../../kb/print.ts';
import { fold, nearest } from '../../kb/text.ts';
import { groupBy } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import type { Report } from '../syntax/source-file.ts';
import type { Target } from '../syntax/syntax.ts';
import type { ParsedProject } from './assemble.ts';

const ownName = ({ text, item }: Target): string => item?.field.text ?? text;

const respelt = ({ item }: Target, name: string): string =>
  (item ? `${printName(item.name.text)}.` : '') + printName(name);

/** Close in spelling, and not merely numbered differently. */
function isMisspelling(name: string, other: string): boolean {
  const unnumbered = (text: string) => text.replace(/\d/g, '');
  return (
    unnumbered(name) !== unnumbered(other) &&
    distance(fold(name), fold(other)) <= Math.min(2, Math.floor(other.length / 3))
  );
}

/** The name with one inner letter left out, or two swapped. A changed letter or ending is usually intended. */
function typosOf(name: string): string[] {
  const isLetter = (at: number) => /\p{L}/u.test(name.charAt(at));
  return Array.from({ length: name.length - 2 }, (_, index) => index + 1).flatMap((at) => {
    if (!isLetter(at) || !isLetter(at + 1)) return [];
    const [before, letter, next, after] = [name.slice(0, at), name[at], name[at + 1], name.slice(at + 2)];
    return [`${before}${next}${after}`, `${before}${next}${letter}${after}`];
  });
}

/** With no declared outputs, every concluded name is an output, so only two similar names can reveal a typo. */
function warnOfSimilarNames(concluded: Target[], report: Report): void {
  const firsts = new Map(concluded.toReversed().map((name) => [name.text, name]));
  const spellings = new Map<string, Target>();
  const typos = new Map<string, Target>();
  for (const name of concluded) {
    if (firsts.get(name.text) !== name || ownName(name).length < 6 || ownName(name).length > 100) continue;
    const spelling = fold(ownName(name));
    const own = typosOf(spelling);
    const similar =
      spellings.get(spelling) ?? typos.get(spelling) ?? own.map((typo) => spellings.get(typo)).find(Boolean);
    spellings.set(spelling, name);
    for (const typo of own) typos.set(typo, name);
    if (!similar) continue;
    const message = `${ticked(name.text)} and ${ticked(similar.text)} are two different variables`;
    const help = 'if they are one, spell them alike; if not, declare both with `output`';
    report.warn({
      code: 'similar-names',
      message,
      help,
      replacements: [respelt(name, ownName(similar))],
      span: name.span,
    });
  }
}

/** Compares the names of the whole case, or those of the items of one list. */
function warnAmong(concluded: Target[], declared: Target[], read: Set<string>, report: Report): void {
  const outputs = new Set(declared.map(ownName));
  const firsts = new Map(concluded.toReversed().map((name) => [ownName(name), name]));
  const others = [...new Set(concluded.map(ownName))].filter((name) => !outputs.has(name));
  for (const name of declared.filter((output) => !firsts.has(ownName(output)))) {
    const closest = firsts.get(nearest(ownName(name), others, true) ?? '');
    const help = closest
      ? `a rule concludes ${ticked(closest.text)}; check the spelling`
      : 'add a rule or a `default` for it';
    const message = `no rule concludes the output ${ticked(name.text)}`;
    report.warn({ code: 'never-concluded', message, help, span: name.span });
  }

  // A misspelt conclusion makes a new variable, and the rule silently stops counting for the real one.
  const unused = new Set(others.filter((name) => !read.has(firsts.get(name)?.text ?? '')));
  const used = [...new Set([...outputs, ...others])].filter((name) => !unused.has(name) && firsts.has(name));
  for (const name of concluded) {
    const closest = unused.delete(ownName(name)) && used.length <= 2000 && nearest(ownName(name), used, true);
    if (!closest || !isMisspelling(ownName(name), closest)) continue;
    const message = `${ticked(name.text)} is not an output, and nothing reads it`;
    const help = `the closest name is ${ticked(firsts.get(closest)?.text ?? '')}`;
    report.warn({ code: 'unused-conclusion', message, help, replacements: [respelt(name, closest)], span: name.span });
  }
}

/** Warns of outputs and conclusions that were meant to be the same name. */
export function warnOfMisspellings({ syntax, assembly, dependencies }: ParsedProject, report: Report): void {
  const byList = (names: Target[]) => groupBy(names, ({ item }) => item?.list);
  const concluded = byList(syntax.rules.flatMap((rule) => rule.conclusions.map(({ name }) => name)));
  const declared = byList(syntax.outputs.map(({ name }) => name));
  const read = declared.size > 0 ? dependencies.readBy(expressionsIn({ ...assembly, functions: [] })) : undefined;
  for (const list of new Set([...concluded.keys(), ...declared.keys()]))
    if (read) warnAmong(concluded.get(list) ?? [], declared.get(list) ?? [], read, report);
    else warnOfSimilarNames(concluded.get(list) ?? [], report);
}
