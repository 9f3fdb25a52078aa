import type { ComponentType } from 'react';
import type { Diagnostic } from '../../../src/language/syntax/diagnostic.ts';
import { counted, fewOf } from '../../../src/util/wording.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { Status } from '../../kit/controls/Status.tsx';
import type { RowResults } from './row-results.ts';
import { type ProjectTable, select } from './store.ts';

export interface WithFixes {
  /** Draws the quick fixes for a problem. */
  FixButtons: ComponentType<{ problem: Diagnostic }>;
}

interface Props extends WithFixes {
  table: ProjectTable;
  row: number;
  results: RowResults;
  problems: ReadonlyMap<number, Diagnostic[]>;
}

const MOST_LINKED = 6;

/** What is wrong with the cursor's row, and which rows fire, since those may be far out of sight. */
export function TableFoot({ table, row, results, problems, FixButtons }: Props) {
  const [problem] = problems.get(table.rows[row] ?? table.heading ?? -1) ?? problems.get(table.opening) ?? [];
  const fired = table.rows.flatMap((place, at) => (results.get(place)?.result === 'applied' ? at : []));
  const linked = fewOf(fired, MOST_LINKED);
  const open = table.rows.filter((place) => results.get(place)?.result === 'open').length;
  const labelOf = (at: number) =>
    [`row ${at + 1}`, results.get(table.rows[at] ?? -1)?.items].filter(Boolean).join(' for ');
  return (
    <div id="table-foot" className="table-foot stack">
      {problem && (
        <Note
          quiet
          tone={problem.severity === 'error' ? 'bad' : 'open'}
          action={<FixButtons problem={problem} />}
          text={`${problem.message}${problem.help ? `: ${problem.help}` : ''}.`}
        />
      )}
      <span className="spoken">To leave the grid, press Escape and then Tab.</span>
      <p className="row" role="status" aria-label="Rows in Try">
        <span className="soft">{counted(table.rows.length, 'row')}</span>{' '}
        {fired.length > 0 && <Status name="applied" />}{' '}
        {linked.map((at) => (
          <LinkButton key={at} label={labelOf(at)} onClick={() => select({ row: at, column: 0 })} />
        ))}
        {fired.length > linked.length && <span>and {fired.length - linked.length} more</span>}{' '}
        {open > 0 && (
          <>
            <Status name="open" /> <span>{counted(open, 'row')}, until Try has more facts</span>
          </>
        )}
        {results.size > 0 && fired.length + open === 0 && <span>No row fires for the facts in Try</span>}
      </p>
    </div>
  );
}
