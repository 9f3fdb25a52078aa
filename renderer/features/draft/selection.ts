import { type RefObject, useEffect } from 'react';
import { type ReviewEntry, type ReviewedClause, relevantClauses } from '../../../src/draft/review/review.ts';
import { type DraftSelection, useDraft } from './store.ts';

export const selectClause = ({ number, entries }: ReviewedClause): void =>
  useDraft.setState({
    selection: { from: 'policy', clauses: [number], entries },
    ...(entries.length > 0 && { part: 'rules' }),
  });

export const selectEntry = (entry: ReviewEntry): void =>
  useDraft.setState({ selection: { from: 'rules', clauses: relevantClauses(entry), entries: [entry.id] } });

export function showEntry(entry: ReviewEntry): void {
  const selection: DraftSelection = { from: 'checks', clauses: relevantClauses(entry), entries: [entry.id] };
  useDraft.setState({ part: 'rules', selection });
}

export const showClauses = (clauses: number[]): void =>
  useDraft.setState({ selection: { from: 'rules', clauses, entries: [] } });

/** Brings the first selected row of a list into view when the other side was clicked. */
export function useScrollToSelection(list: RefObject<HTMLElement | null>, side: DraftSelection['from']): void {
  const selection = useDraft((state) => state.selection);
  useEffect(() => {
    if (selection?.from === side) return;
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'center' });
  }, [list, side, selection]);
}
