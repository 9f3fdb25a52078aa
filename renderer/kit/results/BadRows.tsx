import { notDecidedForFacts } from '../../../src/bulk/statuses.ts';
import type { BulkSummary } from '../../../src/bulk/summary.ts';
import { Message } from '../controls/Message.tsx';
import { TableHead } from '../controls/TableHead.tsx';
import { withoutFlags } from '../files/without-flags.ts';

interface Props {
  summary: Pick<BulkSummary, 'badRows' | 'badRowCount'>;
  /** A sentence on what happens to such rows. */
  fate: string;
}

export function BadRows({ summary: { badRows, badRowCount }, fate }: Props) {
  if (badRowCount === 0) return null;
  const listedRows = new Set(badRows.map(({ row }) => row)).size;
  return (
    <section className="bad-rows" aria-label="Bad rows">
      <h3>
        {notDecidedForFacts(badRowCount, 'row')}{' '}
        <span className="soft">
          {listedRows < badRowCount && `${listedRows} with a fault ${listedRows === 1 ? 'is' : 'are'} listed. `}
          {fate}
        </span>
      </h3>
      <div>
        <table className="contrast">
          <TableHead headings={['Row', 'Column', 'Value', 'Why']} />
          <tbody>
            {badRows.map(({ row, column, value, message }) => (
              <tr key={`${row} ${message}`}>
                <td>{row}</td>
                <td>{column}</td>
                <td className="contrast-actual">{value}</td>
                <td className="soft">
                  <Message text={withoutFlags(message)} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
