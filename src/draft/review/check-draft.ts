import type { CompiledKb, Place } from '../../kb/model.ts';
import type { Compilation } from '../../language/compile.ts';
import { type Diagnostic, isError, type Source } from '../../language/syntax/diagnostic.ts';
import { compileProject } from '../../tables/sheets/compile-project.ts';
import { pushTo } from '../../util/collections.ts';
import { listed, ticked } from '../../util/wording.ts';
import type { Draft, DraftContext } from '../draft.ts';
import { declares, headingOf, withoutDraftStatements } from '../draft-statements.ts';
import { checkExamples } from './check-examples.ts';
import { describeEntries } from './describe-entries.ts';
import { type EntryWithStatement, listEntries } from './entries.ts';
import {
  type ClauseStatus,
  isActive,
  isClash,
  type Review,
  type ReviewEntry,
  type ReviewedClause,
  relevantClauses,
} from './review.ts';

/** The files to compile: the project without replaced statements, and one file per proposal to attribute diagnostics. */
function sourcesToCompile(sources: readonly Source[], list: readonly EntryWithStatement[]): Source[] {
  const project = withoutDraftStatements(
    sources,
    list.flatMap(({ displaces }) => displaces ?? []),
  );
  const proposed = list.filter(({ entry }) => entry.state === 'proposed' && !entry.removes);
  return [...project, ...proposed.map(({ statement: { file } }) => ({ path: file.path, text: file.text }))];
}

/** Returns a function that finds the entry that a file and line belong to. */
function entryFinder(list: readonly EntryWithStatement[], onlyFile: string | undefined) {
  const byLine = new Map<string, EntryWithStatement>();
  for (const each of list.filter(({ entry }) => isActive(entry))) {
    const { file, lines, around } = each.statement;
    // The heading above a proposal is its own, whereas one in the project is shared.
    const headings = each.entry.place ? [] : around.flatMap((block) => headingOf(block).lines);
    for (const { from } of [...headings, ...lines]) byLine.set(`${file.path}:${file.at(from)[0]}`, each);
  }
  return ({ file = onlyFile, line }: Place): EntryWithStatement | undefined => byLine.get(`${file}:${line}`);
}

/** While no `output` is declared, callers get every conclusion. So the first one hides all the others from them. */
function warnOfHiddenOutputs(list: readonly EntryWithStatement[], before: CompiledKb, after: CompiledKb): void {
  const first = list.find(({ entry }) => entry.kind === 'output' && entry.state === 'proposed')?.entry;
  const outputs = new Set(after.variables.filter(({ output }) => output).map(({ name }) => name));
  const hidden = before.variables.filter(({ name, output }) => output && !outputs.has(name));
  if (!first || hidden.length === 0) return;
  first.problems.push({
    severity: 'warning',
    code: 'hides-outputs',
    message: `once an output is declared, callers no longer get ${listed(hidden.map(({ name }) => ticked(name)))}`,
    help: 'declare those as outputs too',
  });
}

function reviewClauses({ policy, accounts, answers, waiting }: Draft, entries: ReviewEntry[]): ReviewedClause[] {
  const accountOf = new Map(accounts.map((account) => [account.clause, account]));
  const quoted = new Set(entries.filter(isActive).flatMap(({ clauses, related }) => [...clauses, ...related]));
  const isWaiting = new Set(waiting.rules);
  const quoting = new Map<number, ReviewEntry[]>();
  for (const entry of entries) for (const n of entry.clauses) pushTo(quoting, n, entry);
  return policy.clauses.map((clause) => {
    const account = accountOf.get(clause.number);
    const own = quoting.get(clause.number) ?? [];
    const statusOf = (): ClauseStatus => {
      if (isWaiting.has(clause.number)) return 'waiting';
      if (account?.says === 'ambiguous') return 'ambiguous';
      if (own.some((entry) => isActive(entry) && !entry.failing)) return 'has-rules';
      return account?.says === 'none' ? 'needs-none' : 'not-covered';
    };
    const status = statusOf();
    return {
      ...clause,
      status,
      entries: own.map(({ id }) => id),
      isQuoted: quoted.has(clause.number),
      ...((status === 'ambiguous' || status === 'needs-none') && { note: account?.note ?? '' }),
      answers: answers.filter((answer) => answer.clause === clause.number),
    };
  });
}

/** Removes from a message the internal file name that a proposal is compiled under. */
const withoutFileName = (text: string): string => text.replace(/on line \d+ of \u{10ffff}\d+/gu, 'in this draft');

/** Compiles the project together with the draft's proposals, and reports on each statement, clause and example case. */
export function checkDraft({ draft, sources }: DraftContext, today: string): Review {
  const { list, statuses } = listEntries({ draft, sources });
  const files = sourcesToCompile(sources, list);
  const { kb, outline, diagnostics, declaresOutputs } = compileProject(files);
  const entryAt = entryFinder(list, files[0]?.path);
  let compiledAlone: Compilation | undefined;
  const alone = () => (compiledAlone ??= compileProject(sources));

  const elsewhere: Diagnostic[] = [];
  for (const diagnostic of diagnostics) {
    const { severity, code, message, help, line } = diagnostic;
    const owner = entryAt(diagnostic);
    if (!owner) elsewhere.push(diagnostic);
    else if (!isClash({ code }) || !owner.entry.problems.some((problem) => problem.code === 'name-taken')) {
      const { file, to, text } = owner.statement;
      const first = file.at(to)[0] - text.split('\n').length + 1;
      const problem = {
        severity,
        code,
        message: withoutFileName(message),
        ...(help && { help: withoutFileName(help) }),
      };
      owner.entry.problems.push({ ...problem, line: line - first + 1 });
    }
  }
  describeEntries(draft, list, outline, entryAt, files[0]?.path);
  if (!statuses.statements.some(({ kind }) => kind === 'output')) warnOfHiddenOutputs(list, alone().outline, outline);

  const entries = list.map(({ entry }) => ({ ...entry, failing: entry.problems.some(isError) }));
  const isOwn = (error: Diagnostic) =>
    alone().diagnostics.some((old) => old.file === error.file && old.line === error.line && old.code === error.code);
  return {
    entries: entries.sort(
      (a, b) =>
        Number(declares(b.kind)) - Number(declares(a.kind)) ||
        (relevantClauses(a)[0] ?? 0) - (relevantClauses(b)[0] ?? 0) ||
        (a.proposal ?? 0) - (b.proposal ?? 0),
    ),
    clauses: reviewClauses(draft, entries),
    cases: checkExamples(draft.cases, kb, today),
    ...(kb && { kb }),
    declaresOutputs,
    projectErrors: elsewhere.filter(isError).map((error) => ({ ...error, own: isOwn(error) })),
  };
}
