import { acceptance } from '../../../src/cases/editing/edit.ts';
import { ticked } from '../../../src/util/wording.ts';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { Refusal } from '../../kit/controls/Refusal.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { contrastOf } from '../../kit/values/words.ts';
import { changeCase } from '../../state/cases/edit.ts';
import { type CaseRow, type CasesRun, currentRun, useCases } from '../../state/cases/store.ts';

/** `row` and `run` are those that were on show when it opened: what is confirmed is what was seen. */
export function AcceptDialog({ row, run, onClose }: { row: CaseRow; run: CasesRun; onClose(): void }) {
  const { busy, refusal, attempt } = useAttempt();
  const isCurrent = useCases((state) => currentRun(state) === run);
  const accepted = acceptance(row.result);
  const change = 'change' in accepted ? accepted.change : undefined;
  const overtaken = !isCurrent && !busy && 'The rules or cases have changed since. Cancel, and look at the case again.';
  const reason = ('refusal' in accepted && accepted.refusal) || refusal || overtaken;
  return (
    <Dialog title="Accept the new result?" onCancel={onClose}>
      <p>
        From now on, “{row.content.name}” will expect what the rules give now. Accept only if the rules are right and
        the case is out of date.
      </p>
      <table className="contrast">
        <thead>
          <tr>
            <td />
            <th scope="col">Expects now</th>
            <th scope="col">Will expect</th>
          </tr>
        </thead>
        <tbody>
          {row.result.differences.map((difference) => {
            const { subject, expected, actual } = contrastOf(difference, run.kb);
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
      <p className="soft">
        <Message text={`Nothing else in ${ticked(row.path)} changes, and Undo takes it back.`} />
      </p>
      <Refusal reason={reason} />
      <footer>
        <button type="button" className="button" data-first onClick={onClose}>
          Cancel
        </button>
        <button
          type="button"
          className="button primary"
          disabled={busy || !change || !isCurrent}
          onClick={() =>
            change &&
            attempt(() => changeCase(row, change, `accepting the result of “${row.content.name}”`).then(onClose))
          }
        >
          Accept
        </button>
      </footer>
    </Dialog>
  );
}
