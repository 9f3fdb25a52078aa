import { useEffect, useState } from 'react';
import type { ModelSettings, ModelSetup } from '../../../main/protocol/models.ts';
import { CONTEXT_TOKENS, describeDestination, type Provider } from '../../../src/llm/providers.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { call } from '../../kit/backend/call.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { FormDialog } from '../../kit/controls/FormDialog.tsx';
import { notify } from '../../kit/controls/notices.tsx';
import { type Segment, Segments } from '../../kit/controls/Segments.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { bindForm } from '../../kit/forms/fields.tsx';
import { showDialog } from '../../state/dialog.ts';
import { ConnectionTest } from './ConnectionTest.tsx';
import { Field } from './Field.tsx';
import { KeyField } from './KeyField.tsx';
import { ModelField } from './ModelField.tsx';
import { useAccess } from './use-access.ts';
import './settings.css';

const PROVIDER_CHOICES: Segment<Provider>[] = [
  { value: 'anthropic', label: 'Claude' },
  { value: 'openai', label: 'OpenAI-compatible server' },
];

const ADDRESS_HINTS: Record<Provider, string> = {
  anthropic: 'Change this only if your organisation has a gateway of its own.',
  openai: 'Usually 127.0.0.1:8080 for llama.cpp, and 127.0.0.1:11434 for Ollama.',
};

const close = () => showDialog(undefined);

export function SettingsDialog() {
  const [setup, setSetup] = useState<ModelSetup>();
  useEffect(() => {
    call('modelSetup', {}).then(setSetup, (error) => {
      notify('settings', 'bad', messageOf(error));
      close();
    });
  }, []);
  return setup && <SettingsForm setup={setup} />;
}

const asTyped = ({ address, model, contextTokens }: ModelSettings) => ({
  address,
  model,
  context: String(contextTokens),
  key: '',
});

function readContext(text: string): number | undefined {
  const tokens = Number(text.replace(/[\s,]/g, ''));
  const isValid = Number.isInteger(tokens) && tokens >= CONTEXT_TOKENS.least && tokens <= CONTEXT_TOKENS.most;
  return isValid ? tokens : undefined;
}

function SettingsForm({ setup: { settings: saved, defaults } }: { setup: ModelSetup }) {
  const [provider, setProvider] = useState(saved.provider);
  // Each provider has its own form, so that switching loses nothing and never sends one's key to the other.
  const [forms, setForms] = useState({
    anthropic: asTyped(defaults.anthropic),
    openai: asTyped(defaults.openai),
    [saved.provider]: asTyped(saved),
  });
  const form = forms[provider];
  const { field } = bindForm({ form, onChange: (changed) => setForms({ ...forms, [provider]: changed }) });

  const { destination, problem, access, setAccess } = useAccess(provider, form.address);
  const { busy, refusal, attempt } = useAttempt();
  const key = form.key.trim() || undefined;
  const model = form.model.trim();
  const contextTokens = readContext(form.context);
  const settings = destination && model && contextTokens ? { ...destination, model, contextTokens } : undefined;

  const withdrawConsent = async () =>
    destination && setAccess(await call('setModelConsent', { ...destination, agreed: false }));

  async function save(): Promise<void> {
    if (!destination || !settings) return;
    if (key) await call('setModelKey', { ...destination, key });
    const { ready } = await call('saveModelSettings', settings);
    if (!ready) notify('settings', 'open', 'Saved, but Claude cannot be used until you enter a key in Settings.');
    close();
  }

  return (
    <FormDialog
      title="Settings"
      action="Save"
      disabled={busy || !settings}
      refusal={refusal}
      onSubmit={() => attempt(save)}
      onCancel={close}
    >
      <div className="model-settings stack">
        <p className="soft">A model drafts rules from a policy for you to review. It never decides a case.</p>
        <Segments label="Provider" segments={PROVIDER_CHOICES} chosen={provider} onChoose={(to) => setProvider(to)} />
        <Field label="Address" {...field('address')} hint={ADDRESS_HINTS[provider]} problem={problem} />
        <KeyField
          provider={provider}
          {...field('key')}
          access={access}
          onForget={() => destination && attempt(() => call('forgetModelKey', destination).then(setAccess))}
        />
        <ModelField
          key={`${provider} ${destination?.address}`}
          {...field('model')}
          source={destination && { ...destination, key }}
        />
        {provider === 'openai' && (
          <Field
            label="Context size"
            {...field('context')}
            hint="In tokens, and no more than the server was started with."
            problem={contextTokens ? undefined : `Enter a whole number of tokens, at least ${CONTEXT_TOKENS.least}.`}
          />
        )}
        <ConnectionTest key={JSON.stringify([provider, form])} target={settings && { ...settings, key }} />
        {destination && access && (
          <p className="model-consent soft">
            {access.agreed ? 'You have agreed to send text' : 'Hornbook will ask before it first sends text'} to{' '}
            {describeDestination(destination)}.{' '}
            {access.agreed && <LinkButton label="Ask me again" onClick={() => attempt(withdrawConsent)} />}
          </p>
        )}
      </div>
    </FormDialog>
  );
}
