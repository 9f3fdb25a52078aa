import { useState } from 'react';
import type { Caret } from '../../../../src/language/editing/rename.ts';
import { counted, listed, ticked } from '../../../../src/util/wording.ts';
import { FormDialog } from '../../../kit/controls/FormDialog.tsx';
import { TextInput } from '../../../kit/controls/inputs.tsx';
import { Paragraph } from '../../../kit/controls/Message.tsx';
import { Note } from '../../../kit/controls/Note.tsx';
import { useAttempt } from '../../../kit/controls/use-attempt.ts';
import { usePreview } from '../../../kit/controls/use-preview.ts';
import { fileAt, useProject } from '../../../state/project/store.ts';
import { closeDialog } from '../forms/store.ts';
import type { RenamePlan } from '../workers/plan-rename.ts';
import { previewRename, rename } from './rename.ts';

function describeChanges({ count, changes, drafts }: RenamePlan): string {
  const paths = [...changes, ...drafts].map(({ path }) => ticked(path));
  const some = paths.length > 9 ? [...paths.slice(0, 7), counted(paths.length - 7, 'other file')] : paths;
  return `The name stands in ${counted(count, 'place')} in the rules.${paths.length > 0 ? ` This changes ${listed(some)}.` : ''}`;
}

export function RenameDialog({ name, caret }: { name: string; caret: Caret }) {
  const [typed, setTyped] = useState(name);
  const { result, refusal, isCurrent } = usePreview(typed.trim() ? { caret, typed } : undefined, previewRename);
  const submitting = useAttempt();
  const [submitted, setSubmitted] = useState<string>();
  // The caret is an offset, so once the file has changed on disk it may stand on another name.
  const [originalText] = useState(() => fileAt(caret.path)?.text);
  const hasMoved = useProject(({ files }) => files.find(({ path }) => path === caret.path)?.text !== originalText);
  const reason =
    hasMoved && !submitting.busy
      ? `${ticked(caret.path)} has changed since. Cancel, and start again.`
      : (refusal ?? (submitted === typed ? submitting.refusal : undefined));
  return (
    <FormDialog
      title={`Rename “${name}” everywhere`}
      action="Rename"
      disabled={submitting.busy || hasMoved || typed.trim() === '' || (isCurrent && refusal !== undefined)}
      refusal={reason?.replace(/\.?$/, '.')}
      onSubmit={() => {
        setSubmitted(typed);
        submitting.attempt(() => rename(caret, typed).then(closeDialog));
      }}
      onCancel={closeDialog}
    >
      <TextInput
        label="New name"
        data-first
        autoComplete="off"
        spellCheck={false}
        value={typed}
        onFocus={({ target }) => target.select()}
        onChange={setTyped}
      />
      <div
        role="status"
        aria-label="What changes"
        className="rename-summary stack follows-edits"
        aria-busy={!isCurrent}
      >
        {result && <Paragraph className="soft" text={describeChanges(result)} />}
        {result?.warnings.map((warning) => (
          <Note quiet key={warning} tone="open" text={warning} />
        ))}
      </div>
    </FormDialog>
  );
}
