import { FileUp } from 'lucide-react';
import { useState } from 'react';
import type { ColumnChoice, ImportPlan } from '../../../src/tables/import/import-table.ts';
import { counted } from '../../../src/util/wording.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { Select } from '../../kit/controls/inputs.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { usePreview } from '../../kit/controls/use-preview.ts';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { READING_OPTIONS, ReadingSelect } from '../../kit/files/ReadingChoices.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { bindForm, Picker, TextBox, Tick } from '../../kit/forms/fields.tsx';
import { WorkerClient } from '../../kit/workers/worker-client.ts';
import { whileUnchanged } from '../../state/project/store.ts';
import { addTable } from './add-table.ts';
import { KINDS, ROLES } from './ColumnFields.tsx';
import type { importApi, SheetRequest } from './import.worker.ts';
import ImportWorker from './import.worker.ts?worker';
import { closeDialog, currentContext } from './store.ts';
import { FIRST_MATCH } from './TableBar.tsx';
import { useListChoice } from './use-list-choice.tsx';

const worker = new WorkerClient<typeof importApi>(ImportWorker, 'read the sheet');

const USES = Object.entries({ ...ROLES, comment: 'A note on the row', skip: 'Leave out' });
const NEW_KINDS = Object.entries(KINDS).map(([kind, words]) => [kind, `New: ${words.toLowerCase()}`] as const);
const FILE_TYPES = '.csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods';

interface PreviewProps {
  plan: ImportPlan;
  choices: SheetRequest['columns'];
  onChange(place: number, choice: Partial<ColumnChoice>): void;
}

function Preview({ plan, choices, onChange }: PreviewProps) {
  return (
    <div className="import-preview">
      <table aria-label="The first rows, as they will be written">
        <thead>
          <tr>
            {plan.columns.map(({ place, isNew, ...proposed }) => {
              const choice = { ...proposed, ...choices[place] };
              const name = `column ${place + 1}`;
              const field = (part: keyof ColumnChoice) => ({
                value: choice[part],
                onChange: (value: string) => onChange(place, { [part]: value }),
              });
              return (
                <td key={place}>
                  <Picker inline label={`Use of ${name}`} options={USES} {...field('use')} />
                  <TextBox inline label={`Heading of ${name}`} {...field('words')} />
                  {isNew ? (
                    <Picker inline label={`Kind of ${name}`} options={NEW_KINDS} {...field('kind')} />
                  ) : (
                    choice.use in ROLES && <span className="soft">Already in the rules</span>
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
  // `pick` counts the files picked, so that the preview is made again when the same file is picked after a change.
  const [request, setRequest] = useState<SheetRequest & { pick: number }>({
    title: '',
    firstMatch: false,
    columns: {},
    pick: 0,
  });
  const { change, field } = bindForm<typeof request>({ form: request, onChange: setRequest });
  const { picker, loops } = useListChoice();
  const read = (wanted: SheetRequest) => worker.call('previewImport', file as File, wanted, currentContext(loops));
  const { result: plan, refusal: readError, isCurrent } = usePreview(file && { ...request, loops }, read);

  // Choices and answers refer to columns and lines, so they do not carry over to other headings.
  const setHeadingLine = (headingLine: number | undefined) => change({ headingLine, columns: {}, answers: {} });
  const setSheet = (sheet: string) => change({ sheet, headingLine: undefined, columns: {}, answers: {} });

  function pick(picked: File): void {
    const title = picked.name.replace(/\.\w+$/, '');
    const fresh = { title, firstMatch: request.firstMatch, columns: {} };
    // Answers refer to lines and columns, which may have moved if the file was changed.
    setRequest({ ...(picked.name === file?.name ? request : fresh), answers: {}, pick: request.pick + 1 });
    setFile(picked);
  }

  async function submit(): Promise<void> {
    const { table, problems } = await whileUnchanged(read(request));
    if (!table) throw new Error(withoutFlags(problems[0] ?? ''));
    addTable(table);
  }

  const moreProblems = plan ? plan.problemCount - plan.problems.length : 0;
  return (
    <FormDialog
      title="Import a sheet as a table"
      action={plan?.table ? `Import ${counted(plan.rowCount, 'row')}` : 'Import'}
      disabled={!isCurrent || !plan?.table}
      refusal={readError && withoutFlags(readError)}
      onSubmit={submit}
      onCancel={closeDialog}
    >
      <div className="form-body">
        <div className="row wraps">
          <FileButton icon={FileUp} label="Sheet to import" accept={FILE_TYPES} onPick={pick}>
            Choose a file…
          </FileButton>
          <span className="soft">
            {file?.name ?? 'A CSV file or a workbook (xlsx, xls or ods): a row of headings, then a row for each rule.'}
          </span>
        </div>
        {file && (
          <div className="form-line">
            <TextBox label="Name of the table" {...field('title')} />
            {picker}
            {plan && plan.sheets.length > 1 && (
              <Picker
                label="Sheet"
                options={plan.sheets}
                value={request.sheet ?? plan.sheet ?? ''}
                onChange={setSheet}
              />
            )}
            <TextBox
              label="Line of the headings"
              hint={String(plan?.headingLine ?? '')}
              value={String(request.headingLine ?? '')}
              onChange={(typed) => setHeadingLine(Number.parseInt(typed, 10) || undefined)}
            />
          </div>
        )}
        {!plan && request.sheet && (
          <LinkButton label="Back to the other sheets" onClick={() => change({ sheet: undefined })} />
        )}
        {plan && (
          <>
            {plan.questions.map(({ id, text, options }) => (
              <Select
                key={id}
                label={<Message text={text} />}
                labelClass={request.answers?.[id] ? 'import-question' : 'import-question unanswered'}
                options={[['', 'Choose…'], ...options]}
                value={request.answers?.[id] ?? ''}
                onChange={(value) => change({ answers: { ...request.answers, [id]: value || undefined } })}
              />
            ))}
            <Preview
              plan={plan}
              choices={request.columns}
              onChange={(place, choice) =>
                change({ columns: { ...request.columns, [place]: { ...request.columns[place], ...choice } } })
              }
            />
            <div className="row wraps">
              <Tick label={FIRST_MATCH} {...field('firstMatch')} />
              {READING_OPTIONS.filter(
                (by) => plan.settledBy.includes(by) || request[by] || (by !== 'yearsFrom' && plan.notes.length > 0),
              ).map((by) => (
                <ReadingSelect key={by} by={by} options={request} onChange={change} />
              ))}
            </div>
            <div role="status" aria-label="What was found" className="stack">
              {[...new Set(plan.problems)].map((problem) => (
                <Note key={problem} quiet tone="bad" text={withoutFlags(problem)} />
              ))}
              {moreProblems > 0 && <p>And {counted(moreProblems, 'more problem')}.</p>}
              {plan.notes.map((note) => (
                <Note key={note} quiet tone="open" text={`${withoutFlags(note)}.`} />
              ))}
            </div>
          </>
        )}
      </div>
    </FormDialog>
  );
}
