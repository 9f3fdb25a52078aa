import type { Model } from '../../src/llm/model.ts';
import { describeDestination } from '../../src/llm/providers.ts';
import { call } from '../kit/backend/call.ts';
import { modelThroughBackend } from '../kit/backend/model-jobs.ts';
import { confirmed } from '../kit/controls/confirm.ts';
import { showDialog, useDialog } from './dialog.ts';
import { waitFor } from './wait-for.ts';

/**
 * The model that Settings name, once the user has set one up and agreed to where text goes. Undefined if they back out.
 * `what` starts a sentence, as in "The policy and the project's rules".
 */
export async function connectModel(what: string): Promise<Model | undefined> {
  let setup = await call('modelSetup', {});
  if (!setup.ready) {
    showDialog('settings');
    await waitFor(useDialog, ({ dialog }) => dialog !== 'settings');
    setup = await call('modelSetup', {});
    if (!setup.ready) return undefined;
  }

  const { settings } = setup;
  if (!setup.agreed) {
    const message =
      `${what} will be sent to ${describeDestination(settings)}, for the model \`${settings.model}\` to read. ` +
      'Hornbook asks once for each address; you can take this back in Settings.';
    if (!(await confirmed('Send this text to a model?', message, 'Send', 'primary'))) return undefined;
    await call('setModelConsent', { provider: settings.provider, address: settings.address, agreed: true });
  }
  return modelThroughBackend(settings);
}
