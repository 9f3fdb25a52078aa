import { FileUp } from 'lucide-react';
import { Button, LinkButton } from '../../kit/controls/Button.tsx';
import { Form } from '../../kit/controls/Form.tsx';
import { Checkbox, TextArea } from '../../kit/controls/inputs.tsx';
import { notify } from '../../kit/controls/notices.tsx';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { POLICY_FILES, readPolicyFile } from '../../kit/files/read-policy-file.ts';
import { allowModel, cancelStep, sendMessage, showRefusal, tryStep } from './steps.ts';
import { useConsult } from './store.ts';

async function addDocument(file: File): Promise<void> {
  const { text, notes } = await readPolicyFile(file);
  if (notes.length > 0) notify('document', 'open', notes.join(' '));
  await tryStep({ document: { text, name: file.name } });
}

/** The message box at the foot of the conversation. */
export function Composer() {
  const { message, usesModel, progress } = useConsult();
  const canSend = message.trim() !== '' && !progress;
  const send = () => canSend && sendMessage();
  const pickDocument = (file: File) => addDocument(file).catch(showRefusal);
  return (
    <Form className="consult-composer" onSubmit={send}>
      <TextArea
        aria-label="Message"
        placeholder="Answer, tell the story, change a fact, or ask why"
        rows={2}
        value={message}
        onChange={(message) => useConsult.setState({ message })}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          void send();
        }}
      />
      <footer className="row wraps">
        <Checkbox
          label="Read with a model"
          className="consult-checkbox row"
          title="Without one, this is a plain interview and nothing leaves this computer"
          checked={usesModel}
          onChange={(isWanted) => allowModel(isWanted).catch(showRefusal)}
        />
        {progress && (
          <span className="consult-progress row soft" role="status">
            {progress}…
            <LinkButton label="Cancel" onClick={cancelStep} />
          </span>
        )}
        <div className="toolbar-end">
          <FileButton label="Document" icon={FileUp} accept={POLICY_FILES} onPick={pickDocument}>
            Document…
          </FileButton>
          <Button type="submit" primary label="Send" disabled={!canSend} />
        </div>
      </footer>
    </Form>
  );
}
