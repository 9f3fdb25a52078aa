import { useMemo, useState } from 'react';
import { valueAt } from '../../../src/engine/facts/fact-paths.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import type { CaseRow } from '../../state/cases/store.ts';
import { type CaseColumn, cellOf, columnsOf } from './columns.ts';

/** A form of many amounts is mostly zeros, which would hide the few that matter. */
const MAX_ZEROS = 4;

/** The facts of a generated case beside what it expects, so that it can be judged where it is confirmed. */
export function CaseToConfirm({ row, kb }: { row: CaseRow; kb: CompiledKb }) {
  const { content } = row;
  const [showsZeros, setShowsZeros] = useState(false);
  const stated = useMemo(
    () => columnsOf(kb, [row]).filter((column) => cellOf(row.content, column).absence !== 'blank'),
    [row, kb],
  );
  const facts = stated.filter(({ caption }) => caption === 'Facts');
  const zeros = facts.filter(({ steps }) => valueAt(content.facts, steps) === 0);
  const hidden = showsZeros || zeros.length <= MAX_ZEROS ? [] : zeros;
  const values = (columns: CaseColumn[]) => (
    <dl>
      {columns.map((column) => (
        <div className="stated" key={column.steps.join()}>
          <dt>{column.label}</dt>
          <dd>{cellOf(content, column).text}</dd>
        </div>
      ))}
    </dl>
  );
  return (
    <div className="case-to-confirm">
      <section aria-label="Facts">
        <h4>With these facts</h4>
        {values(facts.filter((column) => !hidden.includes(column)))}
        {hidden.length > 0 && (
          <LinkButton
            label={`Show the ${hidden.length} other facts, which are all 0`}
            onClick={() => setShowsZeros(true)}
          />
        )}
      </section>
      <section aria-label="Expected">
        <h4>it expects</h4>
        {values(stated.filter(({ caption }) => caption === 'Expected'))}
      </section>
    </div>
  );
}
