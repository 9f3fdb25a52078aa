import { useMemo, useRef, useState } from 'react';
import type { TextRange } from '../../../src/documents/quotes/find-quote.ts';
import type { Review, ReviewedClause } from '../../../src/draft/review/review.ts';
import { CLAUSE_STATUS_WORDS } from '../../../src/draft/review/summary.ts';
import { capitalised } from '../../../src/util/wording.ts';
import { optionsOf, Select } from '../../kit/controls/inputs.tsx';
import { ClauseRow } from './ClauseRow.tsx';
import { useScrollToSelection } from './selection.ts';
import { useDraft } from './store.ts';

const NO_MARKS: TextRange[] = [];

/** The headings to show above a clause, leaving out what the clause before it has shown. */
function headingOf({ headings }: ReviewedClause, previous: string[] = []): string {
  if (headings.join() === previous.join()) return '';
  return headings.slice(headings[0] === previous[0] && headings.length > 1 ? 1 : 0).join(' › ');
}

export function PolicySide({ review: { clauses, entries } }: { review: Review }) {
  const [picked, setPicked] = useState('');
  const selection = useDraft((state) => state.selection);
  const list = useRef<HTMLOListElement>(null);
  useScrollToSelection(list, 'policy');
  const marks = useMemo(
    () =>
      entries.flatMap(({ id, quotes }) =>
        selection?.entries.includes(id) ? quotes.flatMap(({ range }) => range ?? []) : [],
      ),
    [entries, selection],
  );
  const countOf = (status: string) => clauses.filter((clause) => clause.status === status).length;
  const filter = countOf(picked) > 0 ? picked : '';
  const filters = Object.entries(CLAUSE_STATUS_WORDS)
    .filter(([status]) => countOf(status) > 0)
    .map(([status, words]) => [status, `${capitalised(words)} (${countOf(status)})`] as const);
  const isSelected = ({ number }: ReviewedClause) => selection?.clauses.includes(number) ?? false;
  const listed = clauses.filter((clause) => !filter || clause.status === filter || isSelected(clause));
  const depthOf = ({ parent }: ReviewedClause): number => {
    const above = clauses[(parent ?? 0) - 1];
    return above ? depthOf(above) + 1 : 0;
  };
  return (
    <section className="pane" aria-label="Policy">
      <div className="pane-bar">
        <h2>Policy</h2>
        <Select className="pane-end" aria-label="Clauses to show" value={filter} onChange={setPicked}>
          <option value="">All clauses ({clauses.length})</option>
          {optionsOf(filters)}
        </Select>
      </div>
      <ol ref={list} className="pane-body scrolls clauses">
        {listed.map((clause, at) => (
          <ClauseRow
            key={clause.number}
            clause={clause}
            heading={headingOf(clause, listed[at - 1]?.headings)}
            depth={depthOf(clause)}
            isSelected={isSelected(clause)}
            isPicked={isSelected(clause) && selection?.from === 'policy'}
            marks={isSelected(clause) ? marks : NO_MARKS}
          />
        ))}
      </ol>
    </section>
  );
}
