import { useEffect, useRef, useState } from 'react';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { TextInput } from '../../kit/controls/inputs.tsx';
import { focusEditor } from '../../state/editor/active-editor.ts';
import { fileAt } from '../../state/project/store.ts';
import { addFile, newFilePath, renamePath } from './file-operations.ts';
import { closeFileDialog, type NewKind } from './store.ts';

interface Props {
  title: string;
  action: string;
  start: string;
  hint(typed: string): string;
  submit(typed: string): Promise<void>;
}

function NameDialog({ title, action, start, hint, submit }: Props) {
  const [typed, setTyped] = useState(start);

  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // Typing then replaces the name, and leaves its folder and its ending.
    const from = start.lastIndexOf('/') + 1;
    field.current?.setSelectionRange(from, `${start}.`.indexOf('.', from));
  }, [start]);
  return (
    <FormDialog
      title={title}
      action={action}
      disabled={typed.trim() === ''}
      onSubmit={() => submit(typed)}
      onCancel={closeFileDialog}
    >
      <TextInput label="Name" ref={field} data-first spellCheck={false} value={typed} onChange={setTyped} />
      <p className="soft">{hint(typed)}</p>
    </FormDialog>
  );
}

export function NewFileDialog({ kind, folder }: { kind: NewKind; folder: string }) {
  return (
    <NameDialog
      title={`New ${kind} file`}
      action="Create"
      start={folder && `${folder}/`}
      hint={(typed) =>
        /[^/\s]\s*$/.test(typed)
          ? `It will be called ${newFilePath(kind, typed)}.`
          : 'To put it in a folder, write the folder’s name and a slash first: fees/adults.'
      }
      submit={async (typed) => {
        await addFile(kind, typed);
        closeFileDialog();
        await focusEditor();
      }}
    />
  );
}

export function RenameFileDialog({ path }: { path: string }) {
  const [noun] = useState(fileAt(path) ? 'file' : 'folder');
  return (
    <NameDialog
      title={`Rename or move this ${noun}`}
      action="Rename"
      start={path}
      hint={() => 'To move it, write a folder’s name and a slash first. Rules that quote a policy follow its new name.'}
      submit={(typed) => renamePath(path, typed).then(closeFileDialog)}
    />
  );
}
