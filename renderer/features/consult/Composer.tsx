import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { notify } from '../../kit/controls/notices.tsx';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { POLICY_FILES, readPolicyFile } from '../../kit/files/read-policy-file.ts';
import { allowModel, sendMessage, showRefusal, tryStep } from './steps.ts';
import { useConsult } from './store.ts';

async function addDocument(file: File): Promise<void> {
  const { text, notes } = await readPolicyFile(file);
  if (notes.length > 0) notify('document', 'open', notes.join(' '));
  await tryStep({ document: { text, name: file.name } });
}

export function Composer({ children }: { children: ReactNode }) {
  const { message, usesModel, doing } = useConsult();
  const canSend = message.trim() !== '' && !doing;
  const send = () => canSend && sendMessage();

  return (
    <form
      className="consult-composer"
      onSubmit={(event) => {
        event.preventDefault();
        void send();
      }}
    >
      <textarea
        className="control"
        aria-label="Message"
        placeholder="Answer, tell the story, change a fact, or ask why"
        rows={2}
        value={message}
        onChange={({ target }) => useConsult.setState({ message: target.value })}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          void send();
        }}
      />
      <footer>
        <label className="consult-tick" title="Without one, this is a plain interview and nothing leaves this computer">
          <input
            type="checkbox"
            checked={usesModel}
            onChange={({ target }) => allowModel(target.checked).catch(showRefusal)}
          />
          Read with a model
        </label>
        {children}
        <div className="toolbar-end">
          <FileButton label="Document" accept={POLICY_FILES} onPick={(file) => addDocument(file).catch(showRefusal)}>
            <FileUp />
            Document…
          </FileButton>
          <button type="submit" className="button primary" disabled={!canSend}>
            Send
          </button>
        </div>
      </footer>
    </form>
  );
}
