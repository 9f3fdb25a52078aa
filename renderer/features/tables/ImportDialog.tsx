import { FileUp } from 'lucide-react';
import { useState } from 'react';
import type { ColumnChoice, ImportPlan } from '../../../src/tables/import/import-table.ts';
import { counted } from '../../../src/util/wording.ts';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { optionsOf } from '../../kit/controls/inputs.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { usePreview } from '../../kit/controls/use-preview.ts';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { READING_OPTIONS, ReadingSelect } from '../../kit/files/ReadingChoices.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { Picker, TextBox, Tick } from '../../kit/forms/fields.tsx';
import { WorkerClient } from '../../kit/workers/worker-client.ts';
import { whileUnchanged } from '../../state/project/store.ts';
import { addTable, closeDialog } from './add-table.ts';
import { KINDS, ROLES } from './ColumnFields.tsx';
import type { ImportApi, SheetRequest } from './import.worker.ts';
import ImportWorker from './import.worker.ts?worker';
import { currentContext } from './store.ts';
import { FIRST_MATCH } from './TableBar.tsx';

const worker = new WorkerClient<ImportApi>(ImportWorker, 'read the sheet');

const USES = { ...ROLES, comment: 'A note on the row', skip: 'Leave out' };

interface PreviewProps {
  plan: ImportPlan;
  said: SheetRequest['columns'];
  onChange(place: number, choice: Partial<ColumnChoice>): void;
}

function Preview({ plan, said, onChange }: PreviewProps) {
  return (
    <div className="import-preview">
      <table aria-label="The first rows, as they will be written">
        <thead>
          <tr>
            {plan.columns.map(({ place, isNew, ...proposed }) => {
              const { words, use, kind } = { ...proposed, ...said[place] };
              const change = (part: keyof ColumnChoice) => (value: string) => onChange(place, { [part]: value });
              return (
                <td key={place}>
                  <Picker inline label={`Use of column ${place + 1}`} value={use} onChange={change('use')}>
                    {optionsOf(Object.entries(USES))}
                  </Picker>
                  <TextBox inline label={`Heading of column ${place + 1}`} value={words} onChange={change('words')} />
                  {isNew ? (
                    <Picker inline label={`Kind of column ${place + 1}`} value={kind} onChange={change('kind')}>
                      {optionsOf(Object.entries(KINDS).map(([value, words]) => [value, `New: ${words.toLowerCase()}`]))}
                    </Picker>
                  ) : (
                    use in ROLES && <span className="soft">Already in the rules</span>
                  )}
                </td>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {plan.preview.map(({ line, cells }) => (
            <tr key={line}>
              {plan.columns.map(({ place }, at) => (
                <td key={place}>{cells[at]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function ImportDialog() {
  const [file, setFile] = useState<File>();
  // The count tells one pick from the next, as the same file may be picked again once it is mended.
  const [request, setRequest] = useState<SheetRequest & { pick: number }>({
    title: '',
    firstMatch: false,
    columns: {},
    pick: 0,
  });
  const change = (part: Partial<typeof request>) => setRequest({ ...request, ...part });
  const read = (asked: SheetRequest) => worker.call('previewImport', file as File, asked, currentContext());
  const { result: plan, refusal: unread, isCurrent } = usePreview(file && request, read);
  const { busy, refusal, attempt } = useAttempt();

  function pick(picked: File): void {
    const title = picked.name.replace(/\.\w+$/, '');
    const fresh = { title, firstMatch: request.firstMatch, columns: {} };
    // Answers go by lines and columns, which may have moved in a file that was mended.
    setRequest({ ...(picked.name === file?.name ? request : fresh), answers: {}, pick: request.pick + 1 });
    setFile(picked);
  }

  async function submit(): Promise<void> {
    const { table, problems } = await whileUnchanged(read(request));
    if (!table) throw new Error(withoutFlags(problems[0] ?? ''));
    addTable(table);
  }

  const untold = plan ? plan.problemCount - plan.problems.length : 0;
  return (
    <FormDialog
      title="Import a sheet as a table"
      action={plan?.table ? `Import ${counted(plan.rowCount, 'row')}` : 'Import'}
      disabled={busy || !isCurrent || !plan?.table}
      refusal={unread ? withoutFlags(unread) : refusal}
      onSubmit={() => attempt(submit)}
      onCancel={closeDialog}
    >
      <div className="form-body">
        <div className="import-source">
          <FileButton label="Sheet to import" accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods" onPick={pick}>
            <FileUp />
            Choose a file…
          </FileButton>
          <span className="soft">
            {file?.name ?? 'A CSV file or a workbook (xlsx, xls or ods): a row of headings, then a row for each rule.'}
          </span>
        </div>
        {file && (
          <div className="form-line">
            <TextBox label="Name of the table" value={request.title} onChange={(title) => change({ title })} />
            {plan && plan.sheets.length > 1 && (
              <Picker
                label="Sheet"
                value={request.sheet ?? plan.sheet ?? ''}
                onChange={(sheet) => change({ sheet, columns: {}, answers: {}, headingLine: undefined })}
              >
                {optionsOf(plan.sheets.map((name) => [name, name]))}
              </Picker>
            )}
            <TextBox
              label="Line of the headings"
              hint={String(plan?.headingLine ?? '')}
              value={String(request.headingLine ?? '')}
              onChange={(typed) =>
                change({ headingLine: Number.parseInt(typed, 10) || undefined, columns: {}, answers: {} })
              }
            />
          </div>
        )}
        {!plan && request.sheet && (
          <button type="button" className="link" onClick={() => change({ sheet: undefined })}>
            Back to the other sheets
          </button>
        )}
        {plan && (
          <>
            {plan.questions.map(({ id, text, options }) => (
              <label key={id} className="import-question" data-open={!request.answers?.[id]}>
                <span>
                  <Message text={text} />
                </span>
                <select
                  className="control"
                  value={request.answers?.[id] ?? ''}
                  onChange={({ target }) =>
                    change({ answers: { ...request.answers, [id]: target.value || undefined } })
                  }
                >
                  {optionsOf([['', 'Choose…'], ...options])}
                </select>
              </label>
            ))}
            <Preview
              plan={plan}
              said={request.columns}
              onChange={(place, choice) =>
                change({ columns: { ...request.columns, [place]: { ...request.columns[place], ...choice } } })
              }
            />
            <div className="import-source">
              <Tick label={FIRST_MATCH} value={request.firstMatch} onChange={(firstMatch) => change({ firstMatch })} />
              {READING_OPTIONS.filter(
                (by) => plan.settledBy.includes(by) || request[by] || (by !== 'yearsFrom' && plan.notes.length > 0),
              ).map((by) => (
                <ReadingSelect key={by} by={by} options={request} onChange={change} />
              ))}
            </div>
            <div role="status" aria-label="What was found" className="import-notes">
              {[...new Set(plan.problems)].map((problem) => (
                <Note key={problem} quiet tone="bad">
                  <Message text={withoutFlags(problem)} />
                </Note>
              ))}
              {untold > 0 && <p>And {counted(untold, 'more problem')}.</p>}
              {plan.notes.map((note) => (
                <Note key={note} quiet tone="open">
                  <Message text={`${withoutFlags(note)}.`} />
                </Note>
              ))}
            </div>
          </>
        )}
      </div>
    </FormDialog>
  );
}
