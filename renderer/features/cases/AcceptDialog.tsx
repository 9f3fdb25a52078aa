import { caseContrast } from '../../../src/cases/contrast.ts';
import { acceptance } from '../../../src/cases/editing/edit.ts';
import { ticked } from '../../../src/util/wording.ts';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { Paragraph } from '../../kit/controls/Message.tsx';
import { TableHead } from '../../kit/controls/TableHead.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { changeCase } from '../../state/cases/edit.ts';
import { type CaseRow, type CasesRun, currentRun, useCases } from '../../state/cases/store.ts';

const OUT_OF_DATE = 'The rules or cases have changed since. Cancel, and look at the case again.';

/** `row` and `run` are as they were when the dialog opened, so that the user accepts only what they saw. */
export function AcceptDialog({ row, run, onClose }: { row: CaseRow; run: CasesRun; onClose(): void }) {
  const { busy, refusal, attempt } = useAttempt();
  const isCurrent = useCases((state) => currentRun(state) === run);
  const accepted = acceptance(row.result);
  const change = 'change' in accepted ? accepted.change : undefined;
  const staleness = isCurrent || busy ? undefined : OUT_OF_DATE;
  const label = `accepting the result of “${row.content.name}”`;
  return (
    <FormDialog
      title="Accept the new result?"
      action="Accept"
      disabled={busy || !change || !isCurrent}
      refusal={'refusal' in accepted ? accepted.refusal : (refusal ?? staleness)}
      onSubmit={() => change && attempt(() => changeCase(row, change, label).then(onClose))}
      onCancel={onClose}
    >
      <p>
        From now on, “{row.content.name}” will expect what the rules give now. Accept only if the rules are right and
        the case is out of date.
      </p>
      <table className="contrast">
        <TableHead headings={['', 'Expects now', 'Will expect']} />
        <tbody>
          {row.result.differences.map((difference) => {
            const { subject, expected, actual } = caseContrast(difference, run.kb);
            return (
              <tr key={difference.message}>
                <th scope="row">{subject}</th>
                <td>{expected}</td>
                <td>
                  <strong>{actual}</strong>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {change?.today && <p>The result depends on the date, so Today will be pinned to {change.today}.</p>}
      <Paragraph className="soft" text={`Nothing else in ${ticked(row.path)} changes, and Undo takes it back.`} />
    </FormDialog>
  );
}
