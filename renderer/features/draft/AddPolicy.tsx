import { FileUp } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../kit/controls/Button.tsx';
import { TextArea } from '../../kit/controls/inputs.tsx';
import { Refusal } from '../../kit/controls/Refusal.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { useUnsentText } from '../../kit/controls/use-unsent.ts';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { POLICY_FILES } from '../../kit/files/read-policy-file.ts';
import { addPastedPolicy, addPolicyFile } from './policies.ts';

export function AddPolicy({ onCancel }: { onCancel?: () => void }) {
  const [text, setText] = useState('');
  // With `onCancel` this is in a dialog, which has its own warning about unused text.
  useUnsentText(!onCancel && text.trim() !== '');
  const { busy, refusal, attempt } = useAttempt();
  const addFile = (file: File) => attempt(() => addPolicyFile(file));
  const addText = () => attempt(() => addPastedPolicy(text));
  return (
    <div className="add-policy stack">
      <p className="soft">
        Paste its text, or choose a Word, PDF, Markdown or text file. It is kept in the project, and goes nowhere until
        you ask for a draft.
      </p>
      <TextArea
        aria-label="Policy text"
        placeholder="Paste the policy here"
        rows={12}
        value={text}
        onChange={setText}
      />
      <Refusal reason={refusal} />
      <footer className="row">
        <FileButton label="Policy file" icon={FileUp} accept={POLICY_FILES} onPick={addFile}>
          {busy ? 'Reading…' : 'Choose a file…'}
        </FileButton>
        {onCancel && <Button label="Cancel" onClick={onCancel} />}
        <Button primary label="Use this text" disabled={busy || text.trim() === ''} onClick={addText} />
      </footer>
    </div>
  );
}
