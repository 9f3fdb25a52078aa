import { dirname, join } from 'node:path';
import { type Connection, listModels, openModel } from '../../../src/llm/connection.ts';
import { type Destination, nameOf } from '../../../src/llm/providers.ts';
import type { JobNews, ModelAccess, ModelReplies, ModelSetup } from '../../protocol/models.ts';
import { HttpError } from '../http/http-error.ts';
import { Jobs } from '../http/jobs.ts';
import { Keys } from '../models/api-keys.ts';
import { respelt } from '../models/destinations.ts';
import { calling } from '../models/jobs.ts';
import { TEST_SILENCE_SECONDS, testConnection } from '../models/model-calls.ts';
import { Choices, defaultSettings } from '../models/model-preferences.ts';
import type { Places } from '../storage/app-paths.ts';
import type { SettingsStore } from '../storage/settings-store.ts';
import type { Handlers, Host } from './projects.ts';

export function modelHandlers(host: Host, places: Places, store: SettingsStore): Pick<Handlers, keyof ModelReplies> {
  const keyStore = host.kind === 'desktop' ? host.keyStore : undefined;
  const keys = new Keys(join(dirname(places.settingsFile), 'keys'), keyStore);
  const choices = new Choices(store);
  const jobs = new Jobs<JobNews>('The request to the model', { text: '' });

  async function setup(): Promise<ModelSetup> {
    const settings = await choices.settings();
    return {
      settings,
      defaults: { anthropic: defaultSettings('anthropic'), openai: defaultSettings('openai') },
      ready: settings.provider === 'openai' || (await keys.find(settings)).kept !== 'none',
      agreed: await choices.hasAgreed(settings),
    };
  }

  async function keyStoreState(): Promise<ModelAccess['keyStore']> {
    if (host.kind === 'browser') return 'not-in-browser';
    return (await keyStore?.isAvailable()) ? 'available' : 'unavailable';
  }

  async function access(typed: Destination): Promise<ModelAccess> {
    const destination = respelt(typed);
    const { kept } = await keys.find(destination);
    return { key: kept, keyStore: await keyStoreState(), agreed: await choices.hasAgreed(destination) };
  }

  async function connectionTo(typed: Destination, typedKey?: string): Promise<Connection> {
    const { provider, address } = respelt(typed);
    const key = typedKey ?? (await keys.find({ provider, address })).key;
    return { provider, address, key, systemProxy: host.kind === 'desktop' ? host.systemProxy : undefined };
  }

  return {
    modelSetup: setup,
    async saveModelSettings(settings) {
      await choices.save(respelt(settings));
      return setup();
    },
    modelAccess: access,
    async setModelKey({ key, ...destination }) {
      if (/[^!-~]/.test(key)) throw new HttpError(400, 'A key holds no spaces or accented letters. Copy it again.');
      await keys.set(respelt(destination), key);
      return access(destination);
    },
    async forgetModelKey(destination) {
      await keys.forget(respelt(destination));
      return access(destination);
    },
    async setModelConsent({ agreed, ...destination }) {
      await choices.setAgreed(respelt(destination), agreed);
      return access(destination);
    },
    listModels: async ({ key, ...destination }) => listModels(await connectionTo(destination, key)),
    async startModelTest({ key, ...settings }) {
      const connection = { ...(await connectionTo(settings, key)), silenceSeconds: TEST_SILENCE_SECONDS };
      return jobs.start(calling((options) => testConnection(openModel(connection, settings.model), options)));
    },
    async startModelJob({ settings, request }) {
      const connection = await connectionTo(settings);
      if (!(await choices.hasAgreed(connection))) {
        throw new HttpError(403, `You have not agreed to send text to ${nameOf(connection)}, so nothing was sent.`);
      }
      const model = openModel(connection, settings.model, settings.contextTokens);
      return jobs.start(calling((options) => model.complete(request, options)));
    },
    pollModelJob: ({ job }) => jobs.poll(job),
    cancelModelJob: async ({ job }) => jobs.cancel(job),
  };
}
