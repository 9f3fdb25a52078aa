/** The parts of a prompt that show the model the policy and the project's existing rules. */

import { withAncestors } from '../../documents/clauses/clause.ts';
import { printText } from '../../kb/print.ts';
import type { Statement } from '../../language/statements.ts';
import { numberRanges, sortedUnique } from '../../util/collections.ts';
import { changeInWords } from '../../util/word-diff.ts';
import type { Draft, DraftContext } from '../draft.ts';
import { asOfIn, atMargin, type DraftStatement, declares, underBlockHeadings } from '../draft-statements.ts';
import { listEntries } from '../review/entries.ts';
import { isActive, type ReviewEntry, relevantClauses } from '../review/review.ts';
import type { DraftRequest, SizeBudget } from './requests.ts';

/** `1-4, 7`. */
export const asRanges = (numbers: readonly number[]): string => numberRanges(numbers, '-').join(', ');

/** `clause 3`, or `clauses 1-4, 7`. */
export const clausesAsked = ({ clauses }: DraftRequest): string =>
  `${clauses.length === 1 ? 'clause' : 'clauses'} ${asRanges(clauses)}`;

/** Wraps text in a tag that does not occur in it, so that a policy cannot close the tag and pose as instructions. */
function inTag(name: string, text: string): string {
  let tag = name;
  for (let number = 2; new RegExp(`</?\\s*${tag}\\s*>`, 'i').test(text); number++) tag = `${name}-${number}`;
  return `<${tag}>\n${text}\n</${tag}>`;
}

const DEFINITIONS = /defin|interpret|glossary|meaning/i;

/** The whole policy if it fits the budget. Otherwise the requested clauses, their parent clauses, and definitions. */
export function policyForPrompt({ policy }: Draft, numbers: readonly number[], budget: SizeBudget): string {
  const { file, text, clauses } = policy;
  const isWhole = text.length + clauses.length * 10 <= budget.policy;
  let spare = budget.policy - budget.section;
  const definitions = clauses.filter((clause) => {
    if (!clause.headings.some((heading) => DEFINITIONS.test(heading))) return false;
    spare -= clause.text.length;
    return spare > 0;
  });
  const wanted = [...numbers.flatMap((number) => withAncestors(clauses[number - 1], clauses)), ...definitions];
  const shown = isWhole
    ? clauses
    : sortedUnique(wanted.map(({ number }) => number)).flatMap((n) => clauses[n - 1] ?? []);
  const lines = shown.flatMap((clause, at) => {
    const above = shown[at - 1]?.headings ?? [];
    const first = clause.headings.findIndex((heading, level) => heading !== above[level]);
    // A clause that follows a deeper section must not seem to belong to it.
    const from = first < 0 && above.length > clause.headings.length ? clause.headings.length - 1 : first;
    const headings = clause.headings.map((heading, level) => `${'#'.repeat(level + 1)} ${heading}`);
    const margin = '  '.repeat(withAncestors(clause, clauses).length - 1);
    const words = clause.text.replace(/\s*\n\s*/g, clause.kind === 'table' ? `\n${margin}    ` : ' ');
    return [...(from < 0 ? [] : headings.slice(from)), `${margin}[${clause.number}] ${words}`];
  });
  const what = isWhole ? 'The policy' : 'Part of the policy';
  return `${what}, ${printText(file)}, in numbered clauses:\n${inTag('policy', lines.join('\n'))}`;
}

const withoutLines =
  (clause: RegExp) =>
  (statement: Statement): string =>
    atMargin(statement)
      .split('\n')
      .filter((line, at) => at === 0 || !clause.test(line))
      .join('\n');

const together = (statements: readonly DraftStatement[], textOf = atMargin): string =>
  underBlockHeadings(statements, '\n', textOf).join('\n');

/** The statements in as much detail as fits. If even their first lines are too long, the earliest are left out. */
function shortenedToFit(statements: readonly DraftStatement[], budget: number): string {
  const ways = [
    withoutLines(/^\s*source\s/),
    withoutLines(/^\s*(source|about|because|when|\|(?!.*->))/),
    ({ lines }: Statement) => lines[0].text,
  ];
  const texts = ways.map((way) => together(statements, way));
  return texts.find((text) => text.length <= budget) ?? (texts.at(-1) ?? '').slice(-budget).replace(/^.*\n/, '');
}

/** The project's statements, the proposals and the expert's answers. A request for cases is not shown any rules. */
export function projectForPrompt(
  { draft, sources }: DraftContext,
  request: DraftRequest,
  budget: SizeBudget,
): string[] {
  const { list, statuses } = listEntries({ draft, sources });
  const displaced = new Set(list.map(({ displaces }) => displaces));
  const proposed = list.filter(({ entry }) => entry.state === 'proposed' && isActive(entry));
  const all = [
    ...statuses.statements.filter((each) => !displaced.has(each)),
    ...proposed.map((each) => each.statement),
  ];
  const faulty = new Set(request.kind === 'repair' ? request.faults.map(({ entry }) => entry) : []);
  const requested = list.filter(
    ({ entry }) => faulty.has(entry.id) || relevantClauses(entry).some((number) => request.clauses.includes(number)),
  );
  const statementsThat = (test: (each: ReviewEntry) => boolean) =>
    requested.filter(({ entry }) => !declares(entry.kind) && test(entry)).map(({ statement }) => statement);
  const [own, rejected] = [statementsThat(isActive), statementsThat(({ state }) => state === 'rejected')];
  const others = all.filter((each) => !declares(each.kind) && !own.includes(each));

  const declarations = all.filter((each) => (each.kind === 'heading' ? asOfIn(each) : declares(each.kind)));
  const isLarge = declarations.reduce((sum, { text }) => sum + text.length, 0) > budget.rules / 2;
  const declarationsText = together(declarations, isLarge ? withoutLines(/^\s*ask\s/) : atMargin);
  const part = (title: string, tag: string, text: string) => (text ? [`${title}\n${inTag(tag, text)}`] : []);
  const variables = part('The project’s variables:', 'variables', declarationsText);
  const answers = draft.answers
    .filter(({ clause = 0 }) => request.clauses.includes(clause))
    .map(({ clause, question, answer, givenFor }) => {
      const when = givenFor === undefined ? '' : ', before the clause was changed (where they differ, the policy wins)';
      return `Clause ${clause}. ${question && `Asked: ${question} `}The expert${when}: ${answer}`;
    });
  const outdated = requested.flatMap(({ entry, statement }) => {
    const why = isActive(entry) && entry.problems.find(({ code }) => code === 'clause-changed');
    return why ? `${statement.lines[0].text}: ${why.message}. ${changeInWords(entry.change ?? [])}` : [];
  });
  const answersPart = part('What the expert has said:', 'answers', answers.join('\n'));
  if (request.kind === 'cases') return [...variables, ...answersPart];
  return [
    ...(declarationsText ? variables : ['The project has no declared variables yet.']),
    ...part(
      'Its other statements, shortened. You may use their variables and override their rules:',
      'other-statements',
      shortenedToFit(others, Math.max(budget.rules - declarationsText.length, 1000)),
    ),
    ...part(
      'The statements now drafted for the clauses in hand. Where the policy has changed, bring them up to date under the same names, or remove them:',
      'statements',
      together(own),
    ),
    ...part(
      'These are outdated. Send each of them again, changed or not, or remove it:',
      'outdated',
      outdated.join('\n'),
    ),
    ...part(
      'The expert rejected these. Their clauses still need rules, so draft those afresh:',
      'rejected',
      together(rejected),
    ),
    ...answersPart,
  ];
}
