import { shortened } from '../../../data/values/cell-text.ts';
import type { Draft } from '../../../draft/draft.ts';
import { type ClauseStatus, isActive, type Review } from '../../../draft/review/review.ts';
import { CLAUSE_STATUS_WORDS, clausesInWords, tallyOf, usageInWords } from '../../../draft/review/summary.ts';
import { changeInWords } from '../../../util/word-diff.ts';
import { counted } from '../../../util/wording.ts';

export function hasFindings(review: Review): boolean {
  const { failing, clauses, disputed } = tallyOf(review);
  return failing + review.projectErrors.length + clauses('not-covered') + clauses('waiting') + disputed > 0;
}

export const draftAsJson = ({ usage }: Draft, { kb, entries, clauses, cases, projectErrors }: Review) => ({
  compiles: kb !== undefined,
  statements: entries.filter(isActive).map(({ kind, name, text, failing, clauses, quotes, readBack, problems }) => ({
    ...{ kind, name, text, failing, clauses, readBack, problems },
    quotes: quotes.map(({ quote, range }) => ({ quote, found: range !== undefined })),
  })),
  clauses: clauses.map(({ number, text, status, note }) => ({ number, text, status, note })),
  cases: cases.map(({ name, state, result, messages }) => ({ name, state, result, messages })),
  diagnostics: projectErrors.map(({ own: _, ...diagnostic }) => diagnostic),
  usage,
});

/** Lists what a person should review, and then the totals. */
export function draftInWords({ usage, answers }: Draft, review: Review): string {
  const { entries, clauses, cases, projectErrors } = review;
  const tally = tallyOf(review);
  const statuses = (Object.keys(CLAUSE_STATUS_WORDS) as ClauseStatus[]).filter((status) => tally.clauses(status) > 0);
  const ran = review.kb ? `${tally.agreeing} agree with the rules` : 'not run, because the draft does not compile';
  const lines = [
    ...entries
      .filter(isActive)
      .flatMap(({ text, problems, changedClauses = [], change = [] }) =>
        problems.flatMap(({ severity, code, message, help }) => [
          `${severity}: ${shortened(text.split('\n')[0] ?? '')}: ${message}`,
          ...(code === 'clause-changed' ? [`  ${clausesInWords(changedClauses)}: ${changeInWords(change)}`] : []),
          ...(help ? [`  help: ${help}`] : []),
        ]),
      ),
    ...entries.flatMap(({ removes, state, name }) =>
      removes && state === 'proposed' ? `to be taken out: ${name}` : [],
    ),
    ...projectErrors.map(({ file, line, column, message }) => `${file}:${line}:${column}: error: ${message}`),
    ...clauses.flatMap(({ number, status, text, note }) => {
      if (status === 'ambiguous') return `clause ${number} is ambiguous: ${note}`;
      return status === 'not-covered'
        ? `clause ${number} is not covered: ${shortened(text.replace(/\s+/g, ' '), 90)}`
        : [];
    }),
    ...answers.flatMap(({ clause, answer, givenFor }) => {
      if (clause === undefined) return `the clause of which you said this has gone: ${answer}`;
      return givenFor === undefined ? [] : `clause ${clause} has changed since you said: ${answer}`;
    }),
    ...cases.flatMap(({ name, state, result, messages }) => {
      if (state === 'rejected' || result === 'agrees' || result === 'not-run') return [];
      return `${state} case "${name}" ${result === 'disagrees' ? 'disagrees' : 'cannot be run'}: ${messages.join('; ')}`;
    }),
    `${counted(tally.rules, 'rule')}, ${tally.failing} failing; ${tally.quotesFound} of ${counted(tally.quotes, 'quote')} found.`,
    `${counted(clauses.length, 'clause')} (${statuses.map((status) => `${CLAUSE_STATUS_WORDS[status]}: ${tally.clauses(status)}`).join(', ')}).`,
    ...(tally.cases > 0 ? [`${counted(tally.cases, 'example case')}, model-labelled until confirmed: ${ran}.`] : []),
    ...(usage.input + usage.output > 0 ? [`${usageInWords(usage)}.`] : []),
  ];
  // A policy or a reply may hold terminal control characters.
  return lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n');
}
