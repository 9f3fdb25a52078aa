import { distance } from 'fastest-levenshtein';
import { expressionsOf } from '../../kb/expressions.ts';
import { printName } from '../../kb/print.ts';
import { fold, nearest } from '../../kb/text.ts';
import { ticked } from '../../util/wording.ts';
import type { Report } from '../syntax/source-file.ts';
import type { Name } from '../syntax/syntax.ts';
import type { ParsedProject } from './assemble.ts';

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
function warnOfSimilarNames(concluded: Name[], report: Report): void {
  const firsts = new Map(concluded.toReversed().map((name) => [name.text, name]));
  const spellings = new Map<string, Name>();
  const typos = new Map<string, Name>();
  for (const name of concluded) {
    if (firsts.get(name.text) !== name || name.text.length < 6 || name.text.length > 100) continue;
    const spelling = fold(name.text);
    const own = typosOf(spelling);
    const similar =
      spellings.get(spelling) ?? typos.get(spelling) ?? own.map((typo) => spellings.get(typo)).find(Boolean);
    spellings.set(spelling, name);
    for (const typo of own) typos.set(typo, name);
    if (!similar) continue;
    const message = `${ticked(name.text)} and ${ticked(similar.text)} are two different variables`;
    const help = 'if they are one, spell them alike; if not, declare both with `output`';
    report.warn({ code: 'similar-names', message, help, replacements: [printName(similar.text)], span: name.span });
  }
}

/** Warns of outputs and conclusions that were meant to be the same name. */
export function warnOfMisspellings({ syntax, assembly, dependencies }: ParsedProject, report: Report): void {
  const concluded = syntax.rules.flatMap((rule) => rule.conclusions.map(({ name }) => name));
  if (assembly.outputs.length === 0) warnOfSimilarNames(concluded, report);
  const outputs = new Set(assembly.outputs.map(({ name }) => name));
  const others = [...dependencies.rulesFor.keys()].filter((name) => !outputs.has(name));
  for (const { name } of syntax.outputs.filter((output) => !dependencies.rulesFor.has(output.name.text))) {
    const closest = nearest(name.text, others, true);
    const help = closest
      ? `a rule concludes ${ticked(closest)}; check the spelling`
      : 'add a rule or a `default` for it';
    const message = `no rule concludes the output ${ticked(name.text)}`;
    report.warn({ code: 'never-concluded', message, help, span: name.span });
  }

  // A misspelt conclusion makes a new variable, and the rule silently stops counting for the real one.
  const read = outputs.size > 0 ? dependencies.readBy(assembly.rules.flatMap(expressionsOf)) : undefined;
  const unused = new Set(read ? others.filter((name) => !read.has(name)) : []);
  const used = [...new Set([...outputs, ...others])].filter(
    (name) => !unused.has(name) && dependencies.rulesFor.has(name),
  );
  for (const name of concluded) {
    const closest = unused.delete(name.text) && used.length <= 2000 && nearest(name.text, used, true);
    if (!closest || !isMisspelling(name.text, closest)) continue;
    const message = `${ticked(name.text)} is not an output, and nothing reads it`;
    const help = `the closest name is ${ticked(closest)}`;
    report.warn({ code: 'unused-conclusion', message, help, replacements: [printName(closest)], span: name.span });
  }
}
