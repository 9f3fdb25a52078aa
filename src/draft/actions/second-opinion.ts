import { type DraftContext, emptyDraft } from '../draft.ts';
import { declares, withoutDraftStatements } from '../draft-statements.ts';
import { listEntries } from '../review/entries.ts';
import { isActive } from '../review/review.ts';

const DECLARATIONS_FILE = 'variables of the first draft.rules';

/**
 * A new draft of the same policy, for a second opinion. The model sees the expert's answers, and the first draft's
 * inputs and outputs so that the two can be compared. It sees none of the rules that came from this policy.
 */
export function secondDraftOf({ draft, sources }: DraftContext): DraftContext {
  const { list } = listEntries({ draft, sources });
  const hidden = list.flatMap(
    ({ entry, statement, displaces }) => displaces ?? (entry.place && !declares(entry.kind) ? statement : []),
  );
  const declarations = list.filter(
    ({ entry }) => entry.state === 'proposed' && isActive(entry) && declares(entry.kind),
  );
  const empty = emptyDraft(draft.policy);
  return {
    sources: [
      ...withoutDraftStatements(sources, hidden),
      { path: DECLARATIONS_FILE, text: declarations.map(({ entry }) => `${entry.text}\n`).join('') },
    ],
    draft: { ...empty, answers: draft.answers, waiting: { ...empty.waiting, cases: [] } },
  };
}
