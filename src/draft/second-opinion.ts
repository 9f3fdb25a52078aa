import { isDeclaration, withoutStatements } from '../language/statements.ts';
import type { Drafting } from './check-draft.ts';
import { listEntries } from './entries.ts';
import { ProposalStatuses } from './proposal-status.ts';
import { counts } from './review.ts';

const DECLARATIONS_FILE = 'variables of the first draft.rules';

/**
 * The same policy, to be drafted afresh. The model sees the first draft's inputs and outputs, so that the two can be
 * compared, and the expert's answers. It sees none of the rules that came from this policy.
 */
export function afresh({ draft, sources }: Drafting): Drafting {
  const list = listEntries(draft, new ProposalStatuses(draft, sources));
  const hidden = list.flatMap(
    ({ entry, statement, displaces }) => displaces ?? (entry.place && !isDeclaration(entry.kind) ? statement : []),
  );
  const declarations = list.filter(
    ({ entry }) => entry.state === 'proposed' && counts(entry) && isDeclaration(entry.kind),
  );
  const { format, version, policy, answers } = draft;
  return {
    sources: [
      ...withoutStatements(sources, hidden),
      { path: DECLARATIONS_FILE, text: declarations.map(({ entry }) => `${entry.text}\n`).join('') },
    ],
    draft: {
      ...{ format, version, policy, answers },
      proposals: [],
      outdated: [],
      accounts: [],
      cases: [],
      waiting: { rules: policy.clauses.map(({ number }) => number), cases: [] },
      changed: [],
      redrafting: [],
      usage: { input: 0, cached: 0, output: 0 },
    },
  };
}
