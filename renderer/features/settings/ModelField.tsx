import { useState } from 'react';
import type { Requests } from '../../../main/protocol/api.ts';
import type { ListedModel } from '../../../src/llm/connection.ts';
import { call } from '../../kit/backend/call.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { Field } from './Field.tsx';

interface Props {
  value: string;
  /** Whom to ask for the list. */
  source: Requests['listModels'] | undefined;
  onChange(value: string): void;
}

export function ModelField({ value, source, onChange }: Props) {
  const [models, setModels] = useState<ListedModel[]>();
  const { busy, refusal, attempt } = useAttempt();

  async function list(): Promise<void> {
    if (source) setModels(await call('listModels', source));
  }

  return (
    <div className="model-field stack">
      <Field label="Model" value={value} placeholder="Type a name, or choose from the list" onChange={onChange}>
        <Button label={busy ? 'Listing…' : 'List models'} disabled={busy || !source} onClick={() => attempt(list)} />
      </Field>
      {refusal && <Note tone="bad" text={`${refusal}.`} />}
      {models?.length === 0 && <Note tone="open">The server has no model yet. Load one there first.</Note>}
      {models && models.length > 0 && (
        <ul className="model-list framed" aria-label="Models">
          {models.map(({ id, label }) => (
            <li key={id}>
              <button
                type="button"
                className="row hoverable"
                aria-pressed={id === value.trim()}
                onClick={() => onChange(id)}
              >
                {label}
                {label !== id && <span className="soft">{id}</span>}
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
