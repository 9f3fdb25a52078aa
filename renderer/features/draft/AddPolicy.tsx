import { FileUp } from 'lucide-react';
import { useState } from 'react';
import { Refusal } from '../../kit/controls/Refusal.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { useUnsentText } from '../../kit/controls/use-unsent.ts';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { POLICY_FILES } from '../../kit/files/read-policy-file.ts';
import { addPastedPolicy, addPolicyFile } from './policies.ts';

export function AddPolicy({ onCancel }: { onCancel?: () => void }) {
  const [text, setText] = useState('');
  // In a dialog, that asks by itself.
  useUnsentText(!onCancel && text.trim() !== '');
  const { busy, refusal, attempt } = useAttempt();
  return (
    <div className="add-policy">
      <p className="soft">
        Paste its text, or choose a Word, PDF, Markdown or text file. It is kept in the project, and goes nowhere until
        you ask for a draft.
      </p>
      <textarea
        className="control"
        aria-label="Policy text"
        placeholder="Paste the policy here"
        rows={12}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <Refusal reason={refusal} />
      <footer>
        <FileButton label="Policy file" accept={POLICY_FILES} onPick={(file) => attempt(() => addPolicyFile(file))}>
          <FileUp />
          {busy ? 'Reading…' : 'Choose a file…'}
        </FileButton>
        {onCancel && (
          <button type="button" className="button" onClick={onCancel}>
            Cancel
          </button>
        )}
        <button
          type="button"
          className="button primary"
          disabled={busy || text.trim() === ''}
          onClick={() => attempt(() => addPastedPolicy(text))}
        >
          Use this text
        </button>
      </footer>
    </div>
  );
}
