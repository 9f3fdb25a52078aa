import { type ReactNode, useState } from 'react';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { Select, TextInput } from '../../kit/controls/inputs.tsx';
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
  const editable = caseFiles(useProject()).filter(hasText);
  const paths = editable.map((file) => file.path);
  const [name, setName] = useState('');
  const [path, setPath] = useState(
    paths.find((each) => each === offered) ?? paths.find((each) => /\.ya?ml$/i.test(each)) ?? paths[0] ?? NEW_FILE,
  );
  const [newName, setNewName] = useState(suggestedName);
  const isNewFile = path === NEW_FILE;
  const isComplete = name.trim() !== '' && (!isNewFile || newName.trim() !== '');

  async function add(): Promise<void> {
    const place = await addCases(isNewFile ? { newName } : { path }, [{ name: name.trim(), ...content }]);
    useCases.setState({ selected: place });
    onClose();
    onAdded(place, isNewFile);
  }

  return (
    <FormDialog title={title} action="Add the case" disabled={!isComplete} onSubmit={add} onCancel={onClose}>
      <TextInput label="Name of the case" placeholder="What it shows, in a few words" value={name} onChange={setName} />
      <Select label="File" value={path} options={paths} onChange={setPath}>
        <option value={NEW_FILE}>A new file…</option>
      </Select>
      {isNewFile && (
        // biome-ignore lint/a11y/noLabelWithoutControl: TextInput draws the control
        <label>
          Name of the new file
          <span className="with-ending row">
            <TextInput value={newName} onChange={setNewName} />
            .cases.yaml
          </span>
        </label>
      )}
      {children}
    </FormDialog>
  );
}
