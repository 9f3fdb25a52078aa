import { useMemo, useRef, useState } from 'react';
import type { TextRange } from '../../../src/documents/quotes/find-quote.ts';
import type { ClauseStatus, Review, ReviewedClause } from '../../../src/draft/review/review.ts';
import { CLAUSE_WORDS } from '../../../src/draft/review/summary.ts';
import { capitalised } from '../../../src/util/wording.ts';
import { ClauseRow } from './ClauseRow.tsx';
import { useScrollToSelection } from './selection.ts';
import { useDraft } from './store.ts';

const NO_MARKS: TextRange[] = [];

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
  const only = countOf(picked) > 0 ? picked : '';
  const isSelected = ({ number }: ReviewedClause) => selection?.clauses.includes(number) ?? false;
  const listed = clauses.filter((clause) => !only || clause.status === only || isSelected(clause));
  const depthOf = ({ parent }: ReviewedClause): number => {
    const above = clauses[(parent ?? 0) - 1];
    return above ? depthOf(above) + 1 : 0;
  };
  const headingOf = ({ headings }: ReviewedClause, above: string[] = []) =>
    headings.join() === above.join()
      ? ''
      : headings.slice(headings[0] === above[0] && headings.length > 1 ? 1 : 0).join(' › ');
  return (
    <section className="pane" aria-label="Policy">
      <div className="pane-bar">
        <h2>Policy</h2>
        <select
          className="control pane-end"
          aria-label="Clauses to show"
          value={only}
          onChange={(event) => setPicked(event.target.value)}
        >
          <option value="">All clauses ({clauses.length})</option>
          {(Object.keys(CLAUSE_WORDS) as ClauseStatus[])
            .filter((status) => countOf(status) > 0)
            .map((status) => (
              <option key={status} value={status}>
                {capitalised(CLAUSE_WORDS[status])} ({countOf(status)})
              </option>
            ))}
        </select>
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
