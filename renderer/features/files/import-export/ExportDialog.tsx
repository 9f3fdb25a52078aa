import { useMemo, useState } from 'react';
import { totalsOf } from '../../../../src/cases/reports/report.ts';
import { EXPORT_FORMATS, type Exported, type ExportFormat } from '../../../../src/formats/exporting/export-formats.ts';
import { counted, ticked } from '../../../../src/util/wording.ts';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { FormDialog } from '../../../kit/controls/FormDialog.tsx';
import { Radio } from '../../../kit/controls/inputs.tsx';
import { Note, type NoteTone } from '../../../kit/controls/Note.tsx';
import { notify } from '../../../kit/controls/notices.tsx';
import { useAttempt } from '../../../kit/controls/use-attempt.ts';
import { currentRun, useCases } from '../../../state/cases/store.ts';
import { showDialog } from '../../../state/dialog.ts';
import { saveExport } from '../../../state/download.ts';
import { showView } from '../../../state/navigation.ts';
import { hasUnsavedWork, useProject } from '../../../state/project/store.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { Obstacles, Remarks } from './Remarks.tsx';
import { useExported } from './use-conversion.ts';

const close = () => showDialog(undefined);

function useCasesStatus(): { tone: NoteTone; words: string; warns: boolean } {
  const state = useCases();
  const report = currentRun(state)?.report;
  if (state.blocked) return { tone: 'bad', words: `The cases were not run. ${state.blocked}`, warns: true };
  if (state.working) return { tone: 'known', words: 'Running the cases…', warns: true };
  if (!report || report.passed + report.failed + report.errors.length === 0)
    return { tone: 'open', words: 'No case checks these rules.', warns: false };
  const unread = report.errors.length > 0 ? `, ${counted(report.errors.length, 'file')} in error` : '';
  const warns = report.failed + report.errors.length > 0;
  return { tone: warns ? 'bad' : 'good', words: `Cases: ${totalsOf(report)}${unread}.`, warns };
}

/** Exports the rules as they stand in the editor, saved or not. */
export function ExportDialog() {
  const [format, setFormat] = useState<ExportFormat>('hornbook');
  // The files can change on disk while this is open.
  const kb = useReasoning(({ rules, outOfDate }) => (outOfDate ? undefined : rules?.kb));
  const name = useProject(({ project }) => kb?.name ?? project?.name ?? 'rules');
  const unsaved = useProject(hasUnsavedWork);
  const text = useMemo(() => kb && JSON.stringify(kb), [kb]);
  const job = useMemo(() => (text ? { format, kb: text, name } : undefined), [format, text, name]);
  const { result, refusal: obstacles } = useExported(job);
  const cases = useCasesStatus();
  const { busy, refusal, attempt } = useAttempt();

  async function save({ text }: Exported): Promise<void> {
    const type = format === 'html' ? 'text/html' : 'application/json';
    const where = await saveExport(name + EXPORT_FORMATS[format].ending, new Blob([text], { type }));
    if (!where) return;
    close();
    notify('export', 'good', `Exported ${ticked(where)}${unsaved ? ', with your unsaved changes' : ''}.`);
  }

  const seeCases = () => {
    close();
    showView('cases');
  };
  return (
    <FormDialog
      title="Export the rules"
      action={cases.warns ? 'Export anyway' : 'Export'}
      disabled={busy || !result}
      refusal={refusal && `Nothing was exported. ${refusal}`}
      onSubmit={() => result && attempt(() => save(result))}
      onCancel={close}
    >
      <Note tone={cases.tone} action={<LinkButton label="See the cases" onClick={seeCases} />} text={cases.words} />
      <fieldset className="export-formats">
        <legend className="spoken">Format</legend>
        {Object.entries(EXPORT_FORMATS).map(([each, { label, about }]) => (
          <Radio
            key={each}
            name="format"
            label={<strong>{label}</strong>}
            detail={about}
            data-first={each === format || undefined}
            checked={each === format}
            onChange={() => setFormat(each as ExportFormat)}
          />
        ))}
      </fieldset>
      {!kb && <Obstacles text="The rules have changed, and now have errors." />}
      {obstacles && <Obstacles text={obstacles} />}
      {!!result?.notes.length && <Remarks tone="known" heading="For whoever runs this file:" items={result.notes} />}
    </FormDialog>
  );
}
