import type { ComponentType } from 'react';
import type { RuleExplanation } from '../../../src/engine/explain/explanation.ts';
import type { Diagnostic } from '../../../src/language/syntax/diagnostic.ts';
import { counted } from '../../../src/util/wording.ts';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { Status } from '../../kit/controls/Status.tsx';
import { type ProjectTable, select } from './store.ts';

export interface WithFixes {
  /** Draws the quick fixes for a problem. */
  FixButtons: ComponentType<{ problem: Diagnostic }>;
}

interface Props extends WithFixes {
  table: ProjectTable;
  row: number;
  results: ReadonlyMap<number, RuleExplanation>;
  problems: ReadonlyMap<number, Diagnostic[]>;
}

const MOST_LINKED = 6;

/** What is wrong with the cursor's row, and which rows fire, since those may be far out of sight. */
export function TableFoot({ table, row, results, problems, FixButtons }: Props) {
  const [problem] = problems.get(table.rows[row] ?? table.heading ?? -1) ?? problems.get(table.opening) ?? [];
  const fired = table.rows.flatMap((place, at) => (results.get(place)?.result === 'applied' ? at : []));
  const open = table.rows.filter((place) => results.get(place)?.result === 'open').length;
  return (
    <div id="table-foot" className="table-foot">
      {problem && (
        <Note quiet tone={problem.severity === 'error' ? 'bad' : 'open'} action={<FixButtons problem={problem} />}>
          <Message text={`${problem.message}${problem.help ? `: ${problem.help}` : ''}.`} />
        </Note>
      )}
      <span className="spoken">To leave the grid, press Escape and then Tab.</span>
      <p role="status" aria-label="Rows in Try">
        <span className="soft">{counted(table.rows.length, 'row')}</span>{' '}
        {fired.length > 0 && <Status name="applied" />}{' '}
        {fired.slice(0, MOST_LINKED).map((at) => (
          <button key={at} type="button" className="link" onClick={() => select({ row: at, column: 0 })}>
            row {at + 1}
          </button>
        ))}
        {fired.length > MOST_LINKED && <span>and {fired.length - MOST_LINKED} more</span>}{' '}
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
