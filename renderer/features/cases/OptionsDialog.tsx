import { useState } from 'react';
import { TOLERANCE_FIELD } from '../../../src/cases/case-fields.ts';
import { asTyped } from '../../../src/data/values/in-words.ts';
import type { ReadingOptions } from '../../../src/data/values/options.ts';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { TextInput } from '../../kit/controls/inputs.tsx';
import { Paragraph } from '../../kit/controls/Message.tsx';
import { ReadingChoices } from '../../kit/files/ReadingChoices.tsx';
import { Meanings } from '../../kit/values/Meanings.tsx';
import { readTypedText } from '../../kit/values/read-typed.ts';
import { useCases } from '../../state/cases/store.ts';
import type { ReadFile } from '../../state/cases/suite.ts';

export function OptionsDialog({ files, onClose }: { files: ReadFile[]; onClose(): void }) {
  const before = useCases.getState();
  const shown = before.tolerance === undefined ? '' : asTyped(before.tolerance);
  const [text, setText] = useState(shown);
  // A text that Hornbook wrote itself is not ambiguous, so it is read literally until the user changes it.
  const [literal, setLiteral] = useState(shown);
  const [reading, setReading] = useState(before.reading);
  const { value, problem, meanings } = readTypedText(text, TOLERANCE_FIELD.type, { isLiteral: text === literal });
  const hint = problem ?? 'How far a number may be from the expected one. A case’s own tolerance wins.';
  const isRefused = problem !== undefined;

  function apply(): void {
    useCases.setState({ tolerance: value, reading });
    onClose();
  }

  return (
    <FormDialog
      title="Options for running cases"
      action="Apply"
      disabled={isRefused}
      onSubmit={apply}
      onCancel={onClose}
    >
      <TextInput label="Tolerance" placeholder="Exact" aria-invalid={isRefused} value={text} onChange={setText} />
      <p className={isRefused ? 'fact-problem' : 'fact-about'}>{hint}</p>
      <Meanings
        meanings={meanings}
        onChoose={(meant) => {
          setText(asTyped(meant));
          setLiteral(asTyped(meant));
        }}
      />
      {files.map(({ path, notes }) => {
        const options = reading.get(path) ?? {};
        const onChange = (to: ReadingOptions) => setReading(new Map(reading).set(path, to));
        return (
          <fieldset key={path} className="file-options">
            <legend>{path}</legend>
            <ReadingChoices name={path} options={options} onChange={onChange} />
            {notes.map((note) => (
              <Paragraph key={note} className="fact-about" text={note} />
            ))}
          </fieldset>
        );
      })}
      <p className="fact-about">These last until you close the project.</p>
    </FormDialog>
  );
}
