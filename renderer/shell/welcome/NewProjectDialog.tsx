import { useState } from 'react';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { TextInput } from '../../kit/controls/inputs.tsx';
import { showDialog } from '../../state/dialog.ts';
import { createProject } from './open-project.ts';

export function NewProjectDialog({ fromPolicy }: { fromPolicy: boolean }) {
  const [name, setName] = useState('');

  return (
    <FormDialog
      title="New project"
      action="Create"
      disabled={name.trim() === ''}
      onSubmit={() => createProject(name.trim(), fromPolicy)}
      onCancel={() => showDialog(undefined)}
    >
      <TextInput label="Project name" placeholder="Travel expenses" value={name} onChange={setName} />
      <p className="soft">
        Hornbook makes a folder of this name
        {fromPolicy ? '. You add the policy next.' : ', with a few rules to start from.'}
      </p>
    </FormDialog>
  );
}
