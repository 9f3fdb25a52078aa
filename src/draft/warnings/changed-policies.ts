import { HornbookError } from '../../kb/errors.ts';
import type { Diagnostic, Source } from '../../language/syntax/diagnostic.ts';
import { Report, SourceFile } from '../../language/syntax/source-file.ts';
import { ticked } from '../../util/wording.ts';
import { revisePolicy } from '../actions/revise.ts';
import { type Draft, readDraft } from '../draft.ts';
import { draftPathOf } from '../draft-path.ts';
import { outdatedInWords } from '../review/entries.ts';
import { OutdatedFinder } from '../review/outdated.ts';
import { ProposalStatuses } from '../review/proposal-status.ts';
import { hasLostQuote, relevantClauses } from '../review/review.ts';

function warnOfChanges(draft: Draft, sources: readonly Source[], report: Report): void {
  const statuses = new ProposalStatuses(draft, sources);
  const finder = new OutdatedFinder(draft, statuses);
  const { file: path, text, clauses } = draft.policy;
  const citing = statuses.statements.filter((statement) => statuses.citationsOf(statement).length > 0);
  const waiting = new Set(draft.waiting.rules);
  const dealtWith = new Set<number>();
  for (const statement of citing) {
    const [located, outdated] = [finder.locate(statement), finder.inProject(statement)];
    for (const number of located.clauses) if (!waiting.has(number)) dealtWith.add(number);
    // A quote that is not found has a warning of its own.
    const isLost = hasLostQuote(located);
    if (isLost || outdated) for (const number of relevantClauses(located)) dealtWith.add(number);
    if (isLost || !outdated) continue;
    const citations = statuses.citationsOf(statement);
    const [changed] = outdated.clauses;
    const quoting = citations.find(({ quote }) => finder.quoted.everyClauseWith(quote).includes(changed ?? 0));
    report.warn({
      code: 'clause-changed',
      message: outdatedInWords(outdated, `clause ${changed ?? located.clauses[0]} of ${ticked(path)}`),
      help: 'check the rule against it; then quote the new words, or confirm the rule in the Draft view or with `hornbook draft --confirm`',
      span: (quoting ?? citations[0])?.quoteAt ?? statement,
    });
  }
  const file = new SourceFile({ path, text });
  for (const { number, start, end } of citing.length > 0 ? clauses : []) {
    if (!draft.changed.includes(number) || dealtWith.has(number)) continue;
    report.warn({
      code: 'clause-without-rule',
      message: `clause ${number} is new or has changed, and has words that no rule quotes`,
      help: 'write or draft its rules, or confirm that it needs no more, in the Draft view or with `hornbook draft --confirm`',
      span: { file, from: start, to: end },
    });
  }
}

/** Warnings for what has changed in the policies since the rules were checked. Only a policy with a draft has any. */
export function policyWarnings(
  sources: readonly Source[],
  policies: readonly Source[],
  drafts: readonly Source[],
): Diagnostic[] {
  const report = new Report();
  for (const policy of policies) {
    const stored = drafts.find(({ path }) => path === draftPathOf(policy.path));
    if (!stored) continue;
    try {
      const read = readDraft(stored.text);
      if (read.policy.text === policy.text && read.outdated.length + read.changed.length === 0) continue;
      const draft = revisePolicy({ ...read, policy: { ...read.policy, file: policy.path } }, policy.text, sources);
      warnOfChanges(draft, sources, report);
    } catch (error) {
      if (!(error instanceof HornbookError)) throw error;
      report.warn({
        code: 'draft-unreadable',
        message: `changes to this policy cannot be noticed, because ${ticked(stored.path)} cannot be read`,
        help: error.message,
        span: { file: new SourceFile(policy), from: 0, to: 0 },
      });
    }
  }
  return report.diagnostics;
}
