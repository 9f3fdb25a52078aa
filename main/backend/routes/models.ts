import { dirname, join } from 'node:path';
import { listModels, openModel } from '../../../src/llm/client.ts';
import type { Connection } from '../../../src/llm/connection.ts';
import { type ModelDestination, serverName } from '../../../src/llm/providers.ts';
import type { ModelAccess, ModelJobUpdate, ModelReplies, ModelSetup } from '../../protocol/models.ts';
import { HttpError } from '../http/http-error.ts';
import { Jobs } from '../http/jobs.ts';
import { ApiKeys } from '../models/api-keys.ts';
import { normalised } from '../models/destinations.ts';
import { modelJob, TEST_SILENCE_SECONDS, testConnection } from '../models/model-calls.ts';
import { defaultSettings, ModelPreferences } from '../models/model-preferences.ts';
import type { AppPaths } from '../storage/app-paths.ts';
import type { SettingsStore } from '../storage/settings-store.ts';
import type { Handlers, Host } from './handlers.ts';

export function modelHandlers(host: Host, appPaths: AppPaths, store: SettingsStore): Handlers<keyof ModelReplies> {
  const keyStore = host.kind === 'desktop' ? host.keyStore : undefined;
  const keys = new ApiKeys(join(dirname(appPaths.settingsFile), 'keys'), keyStore);
  const preferences = new ModelPreferences(store);
  const jobs = new Jobs<ModelJobUpdate>('The request to the model', { text: '' });

  async function setup(): Promise<ModelSetup> {
    const settings = await preferences.settings();
    return {
      settings,
      defaults: { anthropic: defaultSettings('anthropic'), openai: defaultSettings('openai') },
      ready: settings.provider === 'openai' || (await keys.find(settings)).kept !== 'none',
      agreed: await preferences.hasAgreed(settings),
    };
  }

  async function keyStoreState(): Promise<ModelAccess['keyStore']> {
    if (host.kind === 'browser') return 'not-in-browser';
    return (await keyStore?.isAvailable()) ? 'available' : 'unavailable';
  }

  async function access(typed: ModelDestination): Promise<ModelAccess> {
    const destination = normalised(typed);
    const { kept } = await keys.find(destination);
    return { key: kept, keyStore: await keyStoreState(), agreed: await preferences.hasAgreed(destination) };
  }

  async function connectionTo(typed: ModelDestination, typedKey?: string): Promise<Connection> {
    const { provider, address } = normalised(typed);
    const key = typedKey ?? (await keys.find({ provider, address })).key;
    return { provider, address, key, systemProxy: host.kind === 'desktop' ? host.systemProxy : undefined };
  }

  return {
    modelSetup: setup,
    async saveModelSettings(settings) {
      await preferences.save(normalised(settings));
      return setup();
    },
    modelAccess: access,
    async setModelKey({ key, ...destination }) {
      if (/[^!-~]/.test(key)) throw new HttpError(400, 'A key holds no spaces or accented letters. Copy it again.');
      await keys.set(normalised(destination), key);
      return access(destination);
    },
    async forgetModelKey(destination) {
      await keys.forget(normalised(destination));
      return access(destination);
    },
    async setModelConsent({ agreed, ...destination }) {
      await preferences.setAgreed(normalised(destination), agreed);
      return access(destination);
    },
    listModels: async ({ key, ...destination }) => listModels(await connectionTo(destination, key)),
    async startModelTest({ key, ...settings }) {
      const connection = { ...(await connectionTo(settings, key)), silenceSeconds: TEST_SILENCE_SECONDS };
      return jobs.start(modelJob((options) => testConnection(openModel(connection, settings.model), options)));
    },
    async startModelJob({ settings, request }) {
      const connection = await connectionTo(settings);
      if (!(await preferences.hasAgreed(connection))) {
        throw new HttpError(403, `You have not agreed to send text to ${serverName(connection)}, so nothing was sent.`);
      }
      const model = openModel(connection, settings.model, settings.contextTokens);
      return jobs.start(modelJob((options) => model.complete(request, options)));
    },
    pollModelJob: ({ job }) => jobs.poll(job),
    cancelModelJob: async ({ job }) => jobs.cancel(job),
  };
}
