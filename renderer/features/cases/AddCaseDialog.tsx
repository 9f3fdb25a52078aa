import { type ReactNode, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { addCases } from '../../state/cases/edit.ts';
import { type CasePlace, type NewCase, useCases } from '../../state/cases/store.ts';
import { caseFiles, hasText, rulesFiles, useProject } from '../../state/project/store.ts';

interface Props {
  title: string;
  content: Omit<NewCase, 'name'>;
  /** The file to offer first. */
  path?: string;
  children?: ReactNode;
  onAdded(place: CasePlace, isNewFile: boolean): void;
  onClose(): void;
}

const NEW_FILE = '';

function suggestedName(): string {
  const state = useProject.getState();
  const stem = (rulesFiles(state)[0]?.path ?? '').replace(/^.*\/|\.rules$/gi, '');
  return state.files.some(({ path }) => path === `${stem}.cases.yaml`) ? '' : stem;
}

export function AddCaseDialog({ title, content, path: offered, children, onAdded, onClose }: Props) {
  const paths = useProject(
    useShallow((state) =>
      caseFiles(state)
        .filter(hasText)
        .map((file) => file.path),
    ),
  );
  const [name, setName] = useState('');
  const [path, setPath] = useState(
    paths.find((each) => each === offered) ?? paths.find((each) => /\.ya?ml$/i.test(each)) ?? paths[0] ?? NEW_FILE,
  );
  const [newName, setNewName] = useState(suggestedName);
  const { busy, refusal, attempt } = useAttempt();
  const isNewFile = path === NEW_FILE;
  const isComplete = name.trim() !== '' && (!isNewFile || newName.trim() !== '');

  async function add(): Promise<void> {
    const place = await addCases(isNewFile ? { newName } : { path }, [{ name: name.trim(), ...content }]);
    useCases.setState({ selected: place });
    onClose();
    onAdded(place, isNewFile);
  }

  return (
    <FormDialog
      title={title}
      action="Add the case"
      disabled={busy || !isComplete}
      refusal={refusal}
      onSubmit={() => attempt(add)}
      onCancel={onClose}
    >
      <label>
        Name of the case
        <input
          type="text"
          className="control"
          placeholder="What it shows, in a few words"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </label>
      <label>
        File
        <select className="control" value={path} onChange={({ target }) => setPath(target.value)}>
          {paths.map((each) => (
            <option key={each}>{each}</option>
          ))}
          <option value={NEW_FILE}>A new file…</option>
        </select>
      </label>
      {isNewFile && (
        <label>
          Name of the new file
          <span className="with-ending">
            <input
              type="text"
              className="control"
              value={newName}
              onChange={({ target }) => setNewName(target.value)}
            />
            .cases.yaml
          </span>
        </label>
      )}
      {children}
    </FormDialog>
  );
}
