import { asTyped } from '../../../src/data/values/in-words.ts';
import { UNKNOWN_FACT } from '../../../src/engine/facts/assumed.ts';
import { isCompound } from '../../../src/kb/types.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { capitalised } from '../../../src/util/wording.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { dismiss, notify } from '../../kit/controls/notices.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { type CellEdit, CellEditor } from '../../kit/grid/CellEditor.tsx';
import { choicesOf } from '../../kit/values/choices.ts';
import { Meanings } from '../../kit/values/Meanings.tsx';
import { readTypedText, type TypedReading } from '../../kit/values/read-typed.ts';
import { changeCase } from '../../state/cases/edit.ts';
import type { CaseRow } from '../../state/cases/store.ts';
import { saveAll } from '../../state/project/save.ts';
import { blankOf, type CaseColumn, type CellEntry, cellOf, changeFor } from './columns.ts';

const MOST_CHOICES = 12;

/** The buttons under the input, each with what it enters. */
function offersFor(column: CaseColumn): [string, CellEntry][] {
  const { kind, type, field } = column;
  const declared = type.declared ?? type;
  const choices = (choicesOf(declared) ?? []).map(({ text, label }): [string, CellEntry] => [
    label,
    { value: readTypedText(text, declared, { isLiteral: true }).value },
  ]);
  const offers = choices.length > MOST_CHOICES ? [] : choices;
  if (kind === 'expected') offers.push(['No value', { value: null }], ['Not settled', { status: 'undetermined' }]);
  else if (type.optional) offers.push(['None', { value: null }]);
  if (kind === 'fact' && field?.assume) offers.push(['Unknown', { value: { ...UNKNOWN_FACT } }]);
  return [...offers, [capitalised(blankOf(column)), { value: undefined }]];
}

const HINTS: Partial<Record<CaseColumn['kind'], string>> = {
  expected: 'Blank is not judged. “No value” expects the rules to give none.',
  today: 'Blank runs the case as of the current date.',
  refused: 'Pick the requirement that should refuse these facts.',
};

export function CaseCellEditor({ edit, row, column }: { edit: CellEdit; row: CaseRow; column: CaseColumn }) {
  const { text, isChanged } = edit;
  const name: TypedReading = text.trim() === '' ? { problem: 'A case needs a name.' } : { value: text.trim() };
  const options = { field: column.field, isLiteral: !isChanged };
  const { value, problem, meanings } = column.kind === 'name' ? name : readTypedText(text, column.type, options);

  /** The editor does not wait for this, since keys pressed while the file is being changed belong to the grid. */
  function write(entry: CellEntry): void {
    const entered = 'value' in entry && entry.value !== undefined ? asTyped(entry.value, column.type) : 'The change';
    const failure = `${entered} was not entered for ${column.label} in “${row.content.name}”.`;
    const topic = JSON.stringify(['cell', row.path, row.index, column.kind, column.steps]);
    dismiss(topic);
    changeCase(row, changeFor(column, entry), `the change to “${row.content.name}”`).catch((error) =>
      notify(topic, 'bad', `${failure} ${withoutFlags(messageOf(error))}`),
    );
  }

  function commit(): boolean {
    if (isChanged && !problem) write({ value });
    return !isChanged || !problem;
  }

  function pick(entry: CellEntry): void {
    write(entry);
    edit.close();
  }

  const isReworded = isChanged && value !== undefined && asTyped(value, column.type) !== text.trim();
  const hint = `${isCompound(column.type) ? 'Write it as JSON, or build it in Try. ' : ''}${column.kind === 'fact' ? `Blank is ${blankOf(column)}.` : (HINTS[column.kind] ?? '')}`;
  const shown = cellOf(row.content, column);
  return (
    <CellEditor
      edit={edit}
      title={`Edit ${column.label}`}
      hint={isReworded ? `Read as ${asTyped(value, column.type)}.` : `${hint} Enter keeps, Esc cancels.`}
      problem={problem}
      onCommit={commit}
      onSave={saveAll}
      aria-label={column.label}
      placeholder={shown.absence && !isChanged ? shown.text : blankOf(column)}
    >
      {column.kind !== 'name' && (
        <div className="cell-offers row wraps">
          {offersFor(column).map(([label, entry]) => (
            <Button key={label + JSON.stringify(entry)} label={label} onClick={() => pick(entry)} />
          ))}
        </div>
      )}
      <Meanings meanings={meanings} type={column.type} onChoose={(meant) => pick({ value: meant })} />
    </CellEditor>
  );
}
