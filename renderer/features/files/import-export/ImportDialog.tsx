import { FileUp } from 'lucide-react';
import { useState } from 'react';
import type { Imported } from '../../../../src/formats/importing/imported.ts';
import { counted } from '../../../../src/util/wording.ts';
import { FormDialog } from '../../../kit/controls/FormDialog.tsx';
import { TextInput } from '../../../kit/controls/inputs.tsx';
import { FileButton } from '../../../kit/files/FileButton.tsx';
import { showDialog } from '../../../state/dialog.ts';
import { Obstacles, Remarks } from './Remarks.tsx';
import { useImported } from './use-conversion.ts';

function Outcome({ imported: { kind, losses, notes, cases } }: { imported: Imported }) {
  const remarks = cases ? ['its facts are kept as a case', ...notes] : notes;
  return (
    <>
      <Remarks
        tone={losses.length > 0 ? 'open' : 'good'}
        heading={
          losses.length > 0
            ? `This is ${kind}. ${counted(losses.length, 'element')} cannot be carried over, as the top of the rules will say too:`
            : `This is ${kind}, and all of its rules can be carried over.`
        }
        items={losses.map(({ element, reason }) => `${element}: ${reason}`)}
      />
      {remarks.length > 0 && <Remarks tone="known" heading="Good to know:" items={remarks} />}
    </>
  );
}

/** `onImport` makes the project and opens it. */
export function ImportDialog({ onImport }: { onImport(name: string, imported: Imported): Promise<void> }) {
  const [job, setJob] = useState<{ file: File }>();
  const [typed, setTyped] = useState<string>();
  const { result, refusal } = useImported(job);

  const suggested = result?.title ?? job?.file.name.replace(/(\.\w+)+$/, '') ?? '';
  const name = typed ?? suggested.replace(/[\\/:*?"<>|\s]+/g, ' ').trim();
  return (
    <FormDialog
      title="Import rules"
      action="Create"
      disabled={!result || name.trim() === ''}
      onSubmit={() => result && onImport(name.trim(), result)}
      onCancel={() => showDialog(undefined)}
    >
      <p className="soft">
        Makes a project from a DMN model, a Hornbook export, or a knowledge base, process or listing of
        business-rules-reasoning (BRR).
      </p>
      <div className="import-file row">
        <FileButton icon={FileUp} label="File to import" onPick={(file) => setJob({ file })}>
          Choose a file…
        </FileButton>
        <span role="status">{job && (result || refusal ? job.file.name : `Reading ${job.file.name}…`)}</span>
      </div>
      {refusal && <Obstacles text={refusal} />}
      {result && (
        <>
          <Outcome imported={result} />
          <TextInput label="Project name" value={name} onChange={setTyped} />
        </>
      )}
    </FormDialog>
  );
}
