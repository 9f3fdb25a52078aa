import type { BulkSummary } from '../../../src/bulk/summary.ts';
import { counted } from '../../../src/util/wording.ts';
import { Message } from '../controls/Message.tsx';
import { TableHead } from '../controls/TableHead.tsx';
import { withoutFlags } from '../files/without-flags.ts';

interface Props {
  summary: Pick<BulkSummary, 'badRows' | 'badRowCount'>;
  /** A sentence on what happens to such rows. */
  fate: string;
  /** Some of them could be read, but break a `require` or belong to a case that is not whole. */
  anyRefused?: boolean;
}

export function BadRows({ summary: { badRows, badRowCount }, fate, anyRefused }: Props) {
  if (badRowCount === 0) return null;
  const listedRows = new Set(badRows.map(({ row }) => row)).size;
  return (
    <section className="bad-rows" aria-label="Bad rows">
      <h3>
        {counted(badRowCount, 'row')} could not be {anyRefused ? 'decided' : 'read'}{' '}
        <span className="soft">
          {listedRows < badRowCount &&
            (anyRefused ? 'Those to blame are listed. ' : `The first ${listedRows} are listed. `)}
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
