import { labelOf } from '../kb/text.ts';
import { isDeclaration, type Statement, textIn } from '../language/statements.ts';
import { ticked } from '../util/wording.ts';
import type { Draft, Proposal } from './draft.ts';
import { type Outdated, OutdatedFinder } from './outdated.ts';
import type { ProposalStatuses } from './proposal-status.ts';
import { clausesNear, type ReviewEntry, type ReviewProblem } from './review.ts';

/** An entry with the statement that is compiled for it. */
export interface Listed {
  entry: ReviewEntry;
  statement: Statement;
  /** The project's statement that it keeps out of the draft's rules. */
  displaces?: Statement;
}

export function titleOf({ kind, name, words }: Statement): string {
  const label = words.find((word, at) => word.kind === 'text' && (at === 2 || words[at - 1]?.text === 'label'));
  const title = label && name && kind !== 'record' && kind !== 'first match' ? textIn(label) : labelOf({ name });
  if (kind === 'default') return `Default for ${title}`;
  return title || (kind === 'first match' ? 'First match' : 'Rule without a name');
}

function quoteProblems({ kind, quotes }: ReviewEntry, policy: string): ReviewProblem[] {
  if (quotes.length === 0 && !isDeclaration(kind)) {
    return [
      {
        severity: kind === 'define' || kind === 'function' ? 'warning' : 'error',
        code: 'no-quote',
        message: 'this quotes no words of the policy',
        help: `add a line like \`source "${policy}" "the words that it comes from"\``,
      },
    ];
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

function replacementProblems(
  entry: ReviewEntry,
  old: Pick<ReviewEntry, 'quotes' | 'clauses' | 'related'>,
): ReviewProblem[] {
  const name = ticked(entry.name);
  if (isDeclaration(entry.kind)) {
    const message = `this changes the project’s ${name}, which other rules, cases and callers may rely on`;
    return [{ severity: 'warning', code: 'changes-declaration', message }];
  }
  const near = clausesNear(entry);
  if (old.quotes.some(({ range }) => !range) || clausesNear(old).some((each) => near.includes(each))) return [];
  const isDefault = entry.kind === 'default';
  return [
    {
      severity: 'error',
      code: 'name-taken',
      message: `the project already has ${isDefault ? 'a default for' : 'a'} ${name}, which does not come from these words`,
      help: isDefault ? 'write a rule instead, or do without this' : 'give this one another name',
    },
  ];
}

/** What is known of a proposal's text from how it came, for as long as nobody has changed it. */
function problemsOfOrigin({ cutOff, again, doubts = [] }: Proposal, isInProject: boolean): ReviewProblem[] {
  const problems = doubts.map((message): ReviewProblem => ({ severity: 'warning', code: 'doubt', message }));
  if (cutOff) {
    const help = 'compare it with the policy, and edit it or ask for a repair';
    problems.unshift({ severity: 'error', code: 'cut-off', message: 'the reply broke off here', help });
  }
  if (again && !isInProject) {
    const message = 'the redraft brought this back just as you rejected it';
    problems.push({
      severity: 'warning',
      code: 'rejected-before',
      message,
      help: 'say on its clause what should change',
    });
  }
  return problems;
}

export const outdatedInWords = ({ basis: { withdrawn } }: Outdated, clause: string): string =>
  withdrawn === undefined
    ? `${clause} has changed since this was checked`
    : `this may follow what you said on ${clause} and have withdrawn: “${withdrawn}”`;

/** Every proposal and every statement of the project that quotes the policy, with what its quotes alone tell. */
export function listEntries(draft: Draft, standings: ProposalStatuses): Listed[] {
  const finder = new OutdatedFinder(draft, standings);

  function entryOf(statement: Statement, state: ReviewEntry['state'], proposal?: Proposal): ReviewEntry {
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
      ...{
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
      },
      ...finder.locate(statement),
    };
    if (!proposal?.removes) entry.problems.push(...quoteProblems(entry, draft.policy.file));
    // A quote that is gone says as much by itself.
    if (outdated && entry.quotes.every(({ range }) => range)) {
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

  const spokenFor = new Set<Statement>();
  const open = standings.proposals.flatMap(({ proposal, statement, there, is }): Listed | [] => {
    if (is === 'in') return [];
    const entry = entryOf(statement, is === 'out' ? 'rejected' : 'proposed', proposal);
    if (!there || entry.state === 'rejected' || spokenFor.has(there)) return { entry, statement };
    const old = finder.locate(there);
    if (!proposal.removes) {
      const problems = replacementProblems(entry, old);
      entry.problems.push(...problems);
      if (problems.some(({ code }) => code === 'name-taken')) return { entry, statement };
      entry.replaces = there.text;
    }
    if (finder.inProject(there) || old.quotes.some(({ range }) => !range)) entry.replacesOutdated = true;
    spokenFor.add(there);
    return { entry, statement, displaces: there };
  });

  const takenIn = new Map(
    standings.proposals.flatMap(({ there, is, proposal }) => (is === 'in' ? [[there, proposal]] : [])),
  );
  const inProject = standings.statements.flatMap((statement): Listed | [] => {
    const proposal = takenIn.get(statement);
    if (spokenFor.has(statement) || (!proposal && standings.citationsOf(statement).length === 0)) return [];
    return {
      entry: entryOf(statement, proposal?.state === 'unreviewed' ? 'unreviewed' : 'accepted', proposal),
      statement,
    };
  });
  return [...inProject, ...open];
}
