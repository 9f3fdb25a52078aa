import { useState } from 'react';
import { showDialog } from '../backend/host.ts';
import { Dialog } from '../design/Dialog.tsx';
import { Message } from '../design/Message.tsx';
import { Note } from '../design/Note.tsx';
import { useAttempt } from '../design/use-attempt.ts';
import { createProject } from '../project/opening.ts';

export function NewProjectDialog() {
  const [name, setName] = useState('');
  const { busy, refusal, attempt } = useAttempt();
  const cancel = () => showDialog(undefined);
  return (
    <Dialog title="New project" onCancel={cancel}>
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => createProject(name.trim()));
        }}
      >
        <label>
          Project name
          <input
            type="text"
            className="control"
            placeholder="Travel expenses"
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
        <p className="soft">Hornbook makes a folder of this name, with a few rules to start from.</p>
        {refusal && (
          <Note tone="bad">
            <Message text={refusal} />
          </Note>
        )}
        <footer>
          <button type="button" className="button" onClick={cancel}>
            Cancel
          </button>
          <button type="submit" className="button primary" disabled={busy || name.trim() === ''}>
            Create
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
