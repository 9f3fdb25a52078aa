import { distance } from 'fastest-levenshtein';
import { expressionsOf } from '../../kb/expressions.ts';
import { printName } from '../../kb/print.ts';
import { fold, nearest } from '../../kb/text.ts';
import { ticked } from '../../util/wording.ts';
import type { Report } from '../syntax/source-file.ts';
import type { Name } from '../syntax/syntax.ts';
import type { ParsedProject } from './inputs.ts';

/** Close in spelling, and not merely numbered differently. */
function isMisspelling(name: string, other: string): boolean {
  const unnumbered = (text: string) => text.replace(/\d/g, '');
  return (
    unnumbered(name) !== unnumbered(other) &&
    distance(fold(name), fold(other)) <= Math.min(2, Math.floor(other.length / 3))
  );
}

/** A name with one letter inside it left out, or two swapped. Changed letters and endings are mostly meant. */
function slipsOf(name: string): string[] {
  const isLetter = (at: number) => /\p{L}/u.test(name.charAt(at));
  return Array.from({ length: name.length - 2 }, (_, index) => index + 1).flatMap((at) => {
    if (!isLetter(at) || !isLetter(at + 1)) return [];
    const [before, letter, next, after] = [name.slice(0, at), name[at], name[at + 1], name.slice(at + 2)];
    return [`${before}${next}${after}`, `${before}${next}${letter}${after}`];
  });
}

/** With no declared output every conclusion is one, so only a pair of names can show the slip. */
function warnOfTwins(concluded: Name[], report: Report): void {
  const firsts = new Map(concluded.toReversed().map((name) => [name.text, name]));
  const spellings = new Map<string, Name>();
  const slips = new Map<string, Name>();
  for (const name of concluded) {
    if (firsts.get(name.text) !== name || name.text.length < 6 || name.text.length > 100) continue;
    const spelling = fold(name.text);
    const own = slipsOf(spelling);
    const twin = spellings.get(spelling) ?? slips.get(spelling) ?? own.map((slip) => spellings.get(slip)).find(Boolean);
    spellings.set(spelling, name);
    for (const slip of own) slips.set(slip, name);
    if (!twin) continue;
    const message = `${ticked(name.text)} and ${ticked(twin.text)} are two different variables`;
    const help = 'if they are one, spell them alike; if not, declare both with `output`';
    report.warn({ code: 'similar-names', message, help, replacements: [printName(twin.text)], span: name.span });
  }
}

/** Warns of outputs and conclusions that were meant to be the same name. */
export function warnOfMisspellings({ syntax, assembly, dependencies }: ParsedProject, report: Report): void {
  const concluded = syntax.rules.flatMap((rule) => rule.conclusions.map(({ name }) => name));
  if (assembly.outputs.length === 0) warnOfTwins(concluded, report);
  const outputs = new Set(assembly.outputs.map(({ name }) => name));
  const others = [...dependencies.rulesFor.keys()].filter((name) => !outputs.has(name));
  for (const { name } of syntax.outputs.filter((output) => !dependencies.rulesFor.has(output.name.text))) {
    const closest = nearest(name.text, others, true);
    const help = closest
      ? `a rule concludes ${ticked(closest)}; check the spelling`
      : 'add a rule or a `default` for it';
    report.warn({
      code: 'never-concluded',
      message: `no rule concludes the output ${ticked(name.text)}`,
      help,
      span: name.span,
    });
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
    report.warn({
      code: 'unused-conclusion',
      message,
      help: `the closest name is ${ticked(closest)}`,
      replacements: [printName(closest)],
      span: name.span,
    });
  }
}
