import type { ModelAccess } from '../../../main/protocol/models.ts';
import { PROVIDERS, type Provider } from '../../../src/llm/providers.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Field } from './Field.tsx';

const WILL_BE_KEPT: Record<ModelAccess['keyStore'], string> = {
  available: 'It will be kept in this computer’s key store, and sent only to this address.',
  unavailable: 'This computer has no key store that Hornbook can use, so a key is kept only until you quit.',
  'not-in-browser': 'In the browser, a key is kept only until Hornbook stops.',
};

function whereKept({ key, keyStore }: ModelAccess, provider: Provider): string {
  switch (key) {
    case 'key-store':
      return 'A key for this address is in this computer’s key store.';
    case 'memory':
      return `A key for this address is kept until Hornbook stops${keyStore === 'unavailable' ? ', because this computer has no key store that it can use' : ''}.`;
    case 'environment':
      return `The key in \`${PROVIDERS[provider].keyVariable}\` is used, unless you enter another.`;
    case 'none':
      return WILL_BE_KEPT[keyStore];
  }
}

interface Props {
  provider: Provider;
  value: string;
  access: ModelAccess | undefined;
  onChange(value: string): void;
  onForget(): void;
}

/** The field for a new key. A stored key is never sent back to the window. */
export function KeyField({ provider, value, access, onChange, onForget }: Props) {
  const hasKey = access !== undefined && access.key !== 'none';
  const needed = provider === 'anthropic' ? 'Paste a key from your Anthropic account' : 'Only if the server needs one';
  return (
    <Field
      type="password"
      label="Key"
      value={value}
      placeholder={hasKey ? 'Enter a new key to replace it' : needed}
      hint={access ? (value ? WILL_BE_KEPT[access.keyStore] : whereKept(access, provider)) : ''}
      onChange={onChange}
    >
      {hasKey && access.key !== 'environment' && <Button danger label="Forget key" onClick={onForget} />}
    </Field>
  );
}
