import { Check, ListChecks, Play } from 'lucide-react';
import { useState } from 'react';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { contrastOf } from '../../kit/values/words.ts';
import { changeCase, reportRefusal, WORKBOOK_IS_READ_ONLY } from '../../state/cases/edit.ts';
import { openInTry } from '../../state/cases/open-in-try.ts';
import { type CaseRow, type CasesRun, currentRun, selectedRow, useCases } from '../../state/cases/store.ts';
import { showFile } from '../../state/navigation.ts';
import { AcceptDialog } from './AcceptDialog.tsx';
import { CaseStatus } from './CaseStatus.tsx';

function Findings({ row, run }: { row: CaseRow; run: CasesRun }) {
  const { differences, error, notes = [], ok, skipped, unpinnedToday } = row.result;
  return (
    <>
      {error?.split('\n').map((problem) => (
        <Note key={problem} tone="bad">
          <Message text={withoutFlags(problem)} />
        </Note>
      ))}
      {differences.length > 0 && (
        <table className="contrast" aria-label="Differences">
          <thead>
            <tr>
              <td />
              <th scope="col">Expected</th>
              <th scope="col">Actual</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {differences.map((difference) => {
              const { subject, expected, actual } = contrastOf(difference, run.kb);
              return (
                <tr key={difference.message}>
                  <th scope="row">{subject}</th>
                  <td>{expected}</td>
                  <td className="contrast-actual">{actual}</td>
                  <td className="soft">
                    <Message text={difference.message.replace(/^`.*?`: /, '')} />{' '}
                    {differences.length > 1 && difference.variable !== undefined && (
                      <button
                        type="button"
                        className="link"
                        onClick={() => openInTry(row, run.kb, difference.variable)}
                      >
                        Why?
                      </button>
                    )}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {skipped && (
        <p className="soft">This case expects nothing yet. Fill in a cell under Expected to make it a test.</p>
      )}
      {ok && !skipped && <p className="soft">The rules give everything that this case expects.</p>}
      {notes.map((note) => (
        <Note key={note} tone="open">
          <Message text={note} />
        </Note>
      ))}
      {unpinnedToday && (
        <Note tone="open">
          This case depends on the date and ran as of {unpinnedToday}. Fill in its Today cell, so that it means the same
          tomorrow.
        </Note>
      )}
    </>
  );
}

/** The selected case. It stays in sight from the other views, so that a mended rule is seen to work. */
export function CaseDetail() {
  const row = useCases(selectedRow);
  const run = useCases((state) => state.run);
  const isCurrent = useCases((state) => currentRun(state) !== undefined);
  const [accepting, setAccepting] = useState<{ row: CaseRow; run: CasesRun }>();
  if (!row || !run) {
    return (
      <Empty icon={ListChecks} title="No case is selected">
        <p>Pick one in the Cases view to see what it expects and what the rules give.</p>
      </Empty>
    );
  }
  const { path, content, result, source } = row;
  const isWorkbook = source.base64 !== undefined;
  return (
    <div className="case-detail">
      <header>
        <CaseStatus result={result} />
        <h3>{content.name}</h3>
        {isWorkbook ? (
          <span className="soft">
            {path}, row {content.line}
          </span>
        ) : (
          <button type="button" className="link" onClick={() => showFile(path, { line: content.line, column: 1 })}>
            {path}, line {content.line}
          </button>
        )}
        <div className="case-actions">
          {content.generated && (
            <button
              type="button"
              className="button"
              disabled={!isCurrent}
              onClick={() => reportRefusal(changeCase(row, { generated: false }, `confirming “${content.name}”`))}
            >
              <Check />
              Confirm
            </button>
          )}
          {result.differences.length > 0 && !isWorkbook && (
            <button type="button" className="button" disabled={!isCurrent} onClick={() => setAccepting({ row, run })}>
              Accept the new result…
            </button>
          )}
          <button type="button" className="button primary" onClick={() => openInTry(row, run.kb)}>
            <Play />
            Open in Try
          </button>
        </div>
      </header>
      {content.generated && (
        <Note tone="open">
          Generated: it expects what the rules gave when it was made. Check that against the policy, then confirm it.
        </Note>
      )}
      {isCurrent && <Findings row={row} run={run} />}
      {isWorkbook && <Note tone="known">{WORKBOOK_IS_READ_ONLY}</Note>}
      {accepting && <AcceptDialog {...accepting} onClose={() => setAccepting(undefined)} />}
    </div>
  );
}
