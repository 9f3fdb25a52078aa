import { useMemo, useState } from 'react';
import { valueAt } from '../../../src/engine/facts/fact-paths.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { fieldsOf, isCompound, itemOrSelf } from '../../../src/kb/types.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import type { CaseRow } from '../../state/cases/store.ts';
import { caseItemTables } from './case-items.ts';
import { type CaseColumn, cellOf, columnsOf } from './columns.ts';

/** A form of many amounts is mostly zeros, which would hide the few that matter. */
const MAX_ZEROS = 4;

/** The facts of a generated case beside what it expects, so that it can be judged where it is confirmed. */
export function CaseToConfirm({ row, kb }: { row: CaseRow; kb: CompiledKb }) {
  const { content } = row;
  const [showsZeros, setShowsZeros] = useState(false);
  const stated = useMemo(() => {
    // `CaseItems` lays out the items that rules conclude something for, but not the lists or records inside them.
    const tabled = caseItemTables(row, kb).map(({ list }) => list);
    const isTabled = ({ steps, type }: CaseColumn) =>
      tabled.some((list) => `${steps.join('.')}[`.startsWith(`${list}[`)) &&
      !fieldsOf(itemOrSelf(type)).some((field) => isCompound(field.type));
    return columnsOf(kb, [row]).filter(
      (column) => cellOf(row.content, column).absence !== 'blank' && !isTabled(column),
    );
  }, [row, kb]);
  const facts = stated.filter(({ caption }) => caption === 'Facts');
  const zeros = facts.filter(({ steps }) => valueAt(content.facts, steps) === 0);
  const hidden = showsZeros || zeros.length <= MAX_ZEROS ? [] : zeros;
  const expected = stated.filter(({ caption }) => caption === 'Expected');
  const values = (columns: CaseColumn[]) =>
    columns.map((column) => (
      <span key={column.steps.join()}>
        {column.label}: <strong>{cellOf(content, column).text}</strong>
      </span>
    ));
  return (
    <div className="case-to-confirm">
      {expected.length > 0 && (
        <section aria-label="Expected">
          <span className="soft">Expects</span>
          <p>{values(expected)}</p>
        </section>
      )}
      <section aria-label="Given">
        <span className="soft">Given</span>
        <p>
          {values(facts.filter((column) => !hidden.includes(column)))}
          {hidden.length > 0 && (
            <LinkButton label={`${hidden.length} more that are 0`} onClick={() => setShowsZeros(true)} />
          )}
        </p>
      </section>
    </div>
  );
}
