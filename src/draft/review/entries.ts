import { labelOf } from '../../kb/text.ts';
import { textIn } from '../../language/statements.ts';
import { ticked } from '../../util/wording.ts';
import type { DraftContext, Proposal } from '../draft.ts';
import { asOfIn, type DraftStatement, declares } from '../draft-statements.ts';
import { type Outdated, OutdatedFinder } from './outdated.ts';
import { ProposalStatuses } from './proposal-status.ts';
import { hasLostQuote, type QuoteLocations, type ReviewEntry, type ReviewProblem, relevantClauses } from './review.ts';

/** An entry with the statement that is compiled for it. */
export interface EntryWithStatement {
  entry: ReviewEntry;
  statement: DraftStatement;
  /** The project's statement that this one would replace or remove, and that is left out when the draft is compiled. */
  displaces?: DraftStatement;
}

export function titleOf({ kind, name, words }: DraftStatement): string {
  if (kind === 'heading') return 'The date that decides what is in force';
  if (kind === 'require' || kind === 'ensure') return name;
  const label = words.find((word, at) => word.kind === 'text' && (at === 2 || words[at - 1]?.text === 'label'));
  const title =
    label && name && kind !== 'record' && kind !== 'first match'
      ? textIn(label)
      : labelOf({ name: name.replace('.', '’s ') });
  if (kind === 'default') return `Default for ${title}`;
  return title || (kind === 'first match' ? 'First match' : 'Rule without a name');
}

function quoteProblems({ kind, quotes }: ReviewEntry, policy: string): ReviewProblem[] {
  if (quotes.length === 0 && !declares(kind)) {
    const severity = kind === 'define' || kind === 'function' ? 'warning' : 'error';
    const help = `add a line like \`source "${policy}" "the words that it comes from"\``;
    return [{ severity, code: 'no-quote', message: 'this quotes no words of the policy', help }];
  }
  return quotes
    .filter(({ range }) => !range)
    .map(({ quote }) => ({
      severity: 'error',
      code: 'quote-not-found',
      message: `these words are not in the policy: “${quote}”`,
      help: 'the policy may have changed; a quote is one unbroken stretch of what it says now',
    }));
}

function replacementProblems(entry: ReviewEntry, old: QuoteLocations, existing: DraftStatement): ReviewProblem[] {
  const name = ticked(entry.kind === 'heading' ? 'as of' : entry.name);
  if (entry.kind === 'heading' && asOfIn(existing) === undefined) return [];
  if (declares(entry.kind)) {
    const message = `this changes the project’s ${name}, which other rules, cases and callers may rely on`;
    return [{ severity: 'warning', code: 'changes-declaration', message }];
  }
  const near = relevantClauses(entry);
  if (hasLostQuote(old) || relevantClauses(old).some((each) => near.includes(each))) return [];
  const isDefault = entry.kind === 'default';
  const message = `the project already has ${isDefault ? 'a default for' : 'a'} ${name}, which does not come from these words`;
  const help = isDefault ? 'write a rule instead, or do without this' : 'give this one another name';
  return [{ severity: 'error', code: 'name-taken', message, help }];
}

/** Problems with how a proposal arrived. They apply only while its text is unchanged. */
function problemsOfOrigin({ cutOff, again, doubts = [] }: Proposal, isInProject: boolean): ReviewProblem[] {
  const problems = doubts.map((message): ReviewProblem => ({ severity: 'warning', code: 'doubt', message }));
  if (cutOff) {
    const help = 'compare it with the policy, and edit it or ask for a repair';
    problems.unshift({ severity: 'error', code: 'cut-off', message: 'the reply broke off here', help });
  }
  if (again && !isInProject) {
    const message = 'the redraft brought this back just as you rejected it';
    const help = 'say on its clause what should change';
    problems.push({ severity: 'warning', code: 'rejected-before', message, help });
  }
  return problems;
}

export const outdatedInWords = ({ basis: { withdrawn } }: Outdated, clause: string): string =>
  withdrawn === undefined
    ? `${clause} has changed since this was checked`
    : `this may follow what you said on ${clause} and have withdrawn: “${withdrawn}”`;

/**
 * An entry for every proposal, and for every statement of the project that quotes the policy, with the problems that show
 * without compiling. The two indexes that it builds on the way are returned too.
 */
export function listEntries({ draft, sources }: DraftContext) {
  const statuses = new ProposalStatuses(draft, sources);
  const finder = new OutdatedFinder(draft, statuses);

  function entryOf(statement: DraftStatement, state: ReviewEntry['state'], proposal?: Proposal): ReviewEntry {
    const { kind, name, text, file, from } = statement;
    const [line, column] = file.at(from);
    const isIn = state === 'accepted' || state === 'unreviewed';
    const outdated = isIn ? finder.inProject(statement) : finder.against(proposal?.basis, statement);
    const entry: ReviewEntry = {
      id: proposal ? `proposal ${proposal.id}` : `${file.path} ${line}`,
      ...(proposal && { proposal: proposal.id }),
      ...(proposal?.edited && { edited: true }),
      ...(outdated && { outdated: true }),
      ...(proposal?.removes && { removes: true }),
      ...(isIn && { place: { file: file.path, line, column } }),
      state,
      kind,
      name,
      text,
      title: titleOf(statement),
      concludes: [],
      readBack: [],
      labels: [],
      problems: [],
      failing: false,
      ...finder.locate(statement),
    };
    if (!proposal?.removes) entry.problems.push(...quoteProblems(entry, draft.policy.file));
    // A quote that is not found has an error of its own.
    if (outdated && !hasLostQuote(entry)) {
      entry.change = outdated.change;
      entry.changedClauses = outdated.clauses.length > 0 ? outdated.clauses : entry.clauses;
      entry.problems.push({
        severity: 'error',
        code: 'clause-changed',
        message: outdatedInWords(outdated, 'the clause that it quotes'),
        help: 'compare it with the policy; then confirm it, change it or have it redrafted',
      });
    }
    if (text === proposal?.text) entry.problems.push(...problemsOfOrigin(proposal, isIn));
    return entry;
  }

  const displaced = new Set<DraftStatement>();
  const open = statuses.proposals.flatMap(({ proposal, statement, existing, status }): EntryWithStatement | [] => {
    if (status === 'in') return [];
    const entry = entryOf(statement, status === 'out' ? 'rejected' : 'proposed', proposal);
    if (!existing || entry.state === 'rejected' || displaced.has(existing)) return { entry, statement };
    const old = finder.locate(existing);
    if (!proposal.removes) {
      const problems = replacementProblems(entry, old, existing);
      entry.problems.push(...problems);
      if (problems.some(({ code }) => code === 'name-taken')) return { entry, statement };
      entry.replaces = existing.text;
    }
    if (finder.inProject(existing) || hasLostQuote(old)) entry.replacesOutdated = true;
    displaced.add(existing);
    return { entry, statement, displaces: existing };
  });

  const acceptedAs = new Map(
    statuses.proposals.flatMap(({ existing, status, proposal }) => (status === 'in' ? [[existing, proposal]] : [])),
  );
  const inProject = statuses.statements.flatMap((statement): EntryWithStatement | [] => {
    const proposal = acceptedAs.get(statement);
    if (displaced.has(statement) || (!proposal && statuses.citationsOf(statement).length === 0)) return [];
    const state = proposal?.state === 'unreviewed' ? 'unreviewed' : 'accepted';
    return { entry: entryOf(statement, state, proposal), statement };
  });
  const list = [...inProject, ...open];
  return { list, entries: list.map(({ entry }) => entry), statuses, finder };
}
