import { X } from 'lucide-react';
import { useMemo } from 'react';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { counted } from '../../../src/util/wording.ts';
import { TableHead } from '../../kit/controls/TableHead.tsx';
import type { CaseRow } from '../../state/cases/store.ts';
import { caseItemTables } from './case-items.ts';

/** The items of the selected case, which in the grid share one cell and spread over many columns. */
export function CaseItems({ row, kb }: { row: CaseRow; kb: CompiledKb }) {
  const tables = useMemo(() => caseItemTables(row, kb), [row, kb]);
  return tables.map(({ list, headings, items, others }) => (
    <div key={list} className="case-items">
      <table className="contrast" aria-label="Items">
        <TableHead headings={['', ...headings.expected.map((label) => `${label}, expected`), ...headings.facts]} />
        <tbody>
          {items.map(({ label, expected, facts }) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {expected.map(({ text, actual }, at) => (
                <td key={at} className={actual === undefined ? undefined : 'contrast-actual'}>
                  {actual !== undefined && <X aria-label="Not met:" role="img" aria-hidden={false} />}
                  {text}
                  {actual !== undefined && `, but got ${actual}`}
                </td>
              ))}
              {facts.map((fact, at) => (
                <td key={at} className="soft">
                  {fact}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {others > 0 && <p className="soft small">And {counted(others, 'more item')}.</p>}
    </div>
  ));
}
