import { Check, ListChecks, Play } from 'lucide-react';
import { useState } from 'react';
import { caseContrast, causeInWords } from '../../../src/cases/contrast.ts';
import { Button, LinkButton } from '../../kit/controls/Button.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { TableHead } from '../../kit/controls/TableHead.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { changeCase, reportRefusal, WORKBOOK_IS_READ_ONLY } from '../../state/cases/edit.ts';
import { openInTry } from '../../state/cases/open-in-try.ts';
import { type CaseRow, type CasesRun, currentRun, selectedRow, useCases } from '../../state/cases/store.ts';
import { showFile } from '../../state/navigation.ts';
import { AcceptDialog } from './AcceptDialog.tsx';
import { CaseItems } from './CaseItems.tsx';
import { CaseStatus } from './CaseStatus.tsx';
import { CaseToConfirm } from './CaseToConfirm.tsx';
import { CaseWhy } from './CaseWhy.tsx';

function ResultDetails({ row, run }: { row: CaseRow; run: CasesRun }) {
  const { differences, error, notes = [], ok, skipped, unpinnedToday } = row.result;
  return (
    <>
      {error?.split('\n').map((problem) => (
        <Note key={problem} tone="bad" text={withoutFlags(problem)} />
      ))}
      {differences.length > 0 && (
        <table className="contrast" aria-label="Differences">
          <TableHead headings={['', 'Expected', 'Actual', '']} />
          <tbody>
            {differences.map((difference) => {
              const { subject, expected, actual } = caseContrast(difference, run.kb);
              return (
                <tr key={difference.message}>
                  <th scope="row">{subject}</th>
                  <td>{expected}</td>
                  <td className="contrast-actual">{actual}</td>
                  <td className="soft">
                    <Message text={causeInWords(difference, run.kb)} />{' '}
                    {differences.length > 1 && difference.variable !== undefined && !difference.noSuchItem && (
                      <LinkButton label="Why?" onClick={() => openInTry(row, run.kb, difference.variable)} />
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
      {ok && !skipped && !row.content.generated && (
        <p className="soft">
          {row.content.refused
            ? 'The rules refuse these facts, as this case expects.'
            : 'The rules give everything that this case expects.'}
        </p>
      )}
      {notes.map((note) => (
        <Note key={note} tone="open" text={note} />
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

/** The selected case. It is shown under the other views too, so that the user sees it pass as they mend a rule. */
export function CaseDetail() {
  const row = useCases(selectedRow);
  const run = useCases((state) => state.run);
  const isCurrent = useCases((state) => currentRun(state) !== undefined);
  const [accepting, setAccepting] = useState<{ row: CaseRow; run: CasesRun }>();
  const [opened] = useState(() => new Map<string, boolean>());
  if (!row || !run) {
    const text = 'Pick one in the Cases view to see what it expects and what the rules give.';
    return <Empty icon={ListChecks} title="No case is selected" text={text} />;
  }
  const { path, content, result, source } = row;
  const isWorkbook = source.base64 !== undefined;
  const showInFile = () => showFile(path, { line: content.line, column: 1 });
  const confirm = () => reportRefusal(changeCase(row, { generated: false }, `confirming “${content.name}”`));
  return (
    <div className="case-detail stack">
      <header className="row wraps">
        <CaseStatus result={result} />
        <h3>{content.name}</h3>
        {isWorkbook ? (
          <span className="soft small">{`${path}, row ${content.line}`}</span>
        ) : (
          <LinkButton className="small" label={`${path}, line ${content.line}`} onClick={showInFile} />
        )}
        <div className="toolbar-end">
          {content.generated && <Button icon={Check} label="Confirm" disabled={!isCurrent} onClick={confirm} />}
          {result.differences.length > 0 && !isWorkbook && (
            <Button label="Accept the new result…" disabled={!isCurrent} onClick={() => setAccepting({ row, run })} />
          )}
          <Button primary icon={Play} label="Open in Try" onClick={() => openInTry(row, run.kb)} />
        </div>
      </header>
      {content.generated && <CaseToConfirm row={row} kb={run.kb} />}
      {isCurrent && <ResultDetails row={row} run={run} />}
      {isCurrent && (result.differences[0] || (content.generated && result.ok)) && (
        <CaseWhy row={row} kb={run.kb} opened={opened} />
      )}
      {isCurrent && <CaseItems row={row} kb={run.kb} />}
      {content.generated && (
        <Note tone="open">
          Generated: it expects what the rules gave when it was made. Check that against the policy, then confirm it.
        </Note>
      )}
      {isWorkbook && <Note tone="known">{WORKBOOK_IS_READ_ONLY}</Note>}
      {accepting && <AcceptDialog {...accepting} onClose={() => setAccepting(undefined)} />}
    </div>
  );
}
