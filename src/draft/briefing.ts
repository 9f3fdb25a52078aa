import type { Clause } from '../documents/clauses/clause.ts';
import { printText } from '../kb/print.ts';
import { isDeclaration, type Statement } from '../language/statements.ts';
import type { Drafting } from './check-draft.ts';
import { type Draft, inOrder } from './draft.ts';
import { listEntries } from './entries.ts';
import { ProposalStatuses } from './proposal-status.ts';
import type { DraftRequest, SizeBudget } from './requests.ts';
import { clausesNear, counts } from './review.ts';
import { changeInWords } from './rewording.ts';

/** `1-4, 7`. */
export function asRanges(numbers: readonly number[]): string {
  const runs: number[][] = [];
  for (const number of numbers) {
    if (runs.at(-1)?.at(-1) === number - 1) runs.at(-1)?.push(number);
    else runs.push([number]);
  }
  return runs.map((run) => (run.length > 1 ? `${run[0]}-${run.at(-1)}` : run[0])).join(', ');
}

/** The tag is one that the text does not hold, so that nothing in a policy can close it and speak as the prompt. */
function enclosed(name: string, text: string): string {
  let tag = name;
  for (let number = 2; new RegExp(`</?\\s*${tag}\\s*>`, 'i').test(text); number++) tag = `${name}-${number}`;
  return `<${tag}>\n${text}\n</${tag}>`;
}

const DEFINITIONS = /defin|interpret|glossary|meaning/i;

/** The whole policy if there is room. Otherwise the clauses in hand, the words that introduce them, and definitions. */
export function policyShown(
  { policy: { file, text, clauses } }: Draft,
  numbers: readonly number[],
  room: SizeBudget,
): string {
  const chain = (clause: Clause | undefined): Clause[] =>
    clause ? [...chain(clauses[(clause.parent ?? 0) - 1]), clause] : [];
  const isWhole = text.length + clauses.length * 10 <= room.policy;
  let spare = room.policy - room.section;
  const definitions = clauses.filter((clause) => {
    if (!clause.headings.some((heading) => DEFINITIONS.test(heading))) return false;
    spare -= clause.text.length;
    return spare > 0;
  });
  const wanted = [...numbers.flatMap((number) => chain(clauses[number - 1])), ...definitions];
  const shown = isWhole ? clauses : inOrder(wanted.map(({ number }) => number)).flatMap((n) => clauses[n - 1] ?? []);
  const lines = shown.flatMap((clause, at) => {
    const above = shown[at - 1]?.headings ?? [];
    const first = clause.headings.findIndex((heading, level) => heading !== above[level]);
    // A clause that follows a deeper section must not seem to belong to it.
    const from = first < 0 && above.length > clause.headings.length ? clause.headings.length - 1 : first;
    const headings = clause.headings.map((heading, level) => `${'#'.repeat(level + 1)} ${heading}`);
    const margin = '  '.repeat(chain(clause).length - 1);
    const words = clause.text.replace(/\s*\n\s*/g, clause.kind === 'table' ? `\n${margin}    ` : ' ');
    return [...(from < 0 ? [] : headings.slice(from)), `${margin}[${clause.number}] ${words}`];
  });
  const what = isWhole ? 'The policy' : 'Part of the policy';
  return `${what}, ${printText(file)}, in numbered clauses:\n${enclosed('policy', lines.join('\n'))}`;
}

const without = (clause: RegExp, { text }: Statement): string =>
  text
    .split('\n')
    .filter((line, at) => at === 0 || !clause.test(line))
    .join('\n');

/** The fullest way of writing the statements that fits, or else as many as fit of the latest. */
function fitted(statements: readonly Statement[], room: number): string {
  const ways = [
    (statement: Statement) => without(/^\s*source\s/, statement),
    (statement: Statement) => without(/^\s*(source|about|when|\|(?!.*->))/, statement),
    ({ lines }: Statement) => lines[0].text,
  ];
  const texts = ways.map((way) => statements.map(way).join('\n'));
  return texts.find((text) => text.length <= room) ?? (texts.at(-1) ?? '').slice(-room).replace(/^.*\n/, '');
}

/** What the project and the draft hold so far. A request for cases shows the variables alone. */
export function projectShown({ draft, sources }: Drafting, ask: DraftRequest, room: SizeBudget): string[] {
  const standings = new ProposalStatuses(draft, sources);
  const list = listEntries(draft, standings);
  const displaced = new Set(list.map(({ displaces }) => displaces));
  const proposed = list.filter(({ entry }) => entry.state === 'proposed' && counts(entry));
  const all = [
    ...standings.statements.filter((each) => !displaced.has(each)),
    ...proposed.map((each) => each.statement),
  ];
  const faulty = new Set(ask.kind === 'repair' ? ask.faults.map(({ entry }) => entry) : []);
  const inHand = list.filter(
    ({ entry }) => faulty.has(entry.id) || clausesNear(entry).some((number) => ask.clauses.includes(number)),
  );
  const statementsThat = (test: (each: (typeof inHand)[number]['entry']) => boolean) =>
    inHand.filter(({ entry }) => !isDeclaration(entry.kind) && test(entry)).map(({ statement }) => statement);
  const [own, rejected] = [statementsThat(counts), statementsThat(({ state }) => state === 'rejected')];
  const others = all.filter((each) => !isDeclaration(each.kind) && each.kind !== 'heading' && !own.includes(each));

  const declarations = all.filter(({ kind }) => isDeclaration(kind));
  const isLarge = declarations.reduce((sum, { text }) => sum + text.length, 0) > room.rules / 2;
  const vocabulary = declarations.map((each) => (isLarge ? without(/^\s*ask\s/, each) : each.text)).join('\n');
  const part = (title: string, tag: string, text: string) => (text ? [`${title}\n${enclosed(tag, text)}`] : []);
  const whole = (statements: Statement[]) => statements.map(({ text }) => text).join('\n');
  const variables = part('The project’s variables:', 'variables', vocabulary);
  const answers = draft.answers
    .filter(({ clause = 0 }) => ask.clauses.includes(clause))
    .map(({ clause, question, answer, givenFor }) => {
      const when = givenFor === undefined ? '' : ', before the clause was changed (where they differ, the policy wins)';
      return `Clause ${clause}. ${question && `Asked: ${question} `}The expert${when}: ${answer}`;
    });
  const outdated = inHand.flatMap(({ entry, statement }) => {
    const why = counts(entry) && entry.problems.find(({ code }) => code === 'clause-changed');
    return why ? `${statement.lines[0].text}: ${why.message}. ${changeInWords(entry.change ?? [])}` : [];
  });
  const said = part('What the expert has said:', 'answers', answers.join('\n'));
  if (ask.kind === 'cases') return [...variables, ...said];
  return [
    ...(vocabulary ? variables : ['The project has no declared variables yet.']),
    ...part(
      'Its other statements, shortened. You may use their variables and override their rules:',
      'other-statements',
      fitted(others, Math.max(room.rules - vocabulary.length, 1000)),
    ),
    ...part(
      'The statements now drafted for the clauses in hand. Where the policy has changed, bring them up to date under the same names, or remove them:',
      'statements',
      whole(own),
    ),
    ...part(
      'These are outdated. Send each of them again, changed or not, or remove it:',
      'outdated',
      outdated.join('\n'),
    ),
    ...part(
      'The expert rejected these. Their clauses still need rules, so draft those afresh:',
      'rejected',
      whole(rejected),
    ),
    ...said,
  ];
}
