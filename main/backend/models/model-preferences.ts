import { z } from 'zod';
import { addressNamedInEnvironment } from '../../../src/llm/environment.ts';
import { DEFAULT_CLAUDE, type ModelDestination, PROVIDERS, type Provider } from '../../../src/llm/providers.ts';
import { type ModelSettings, modelSettingsSchema } from '../../protocol/models.ts';
import type { SettingsStore, StoredSettings } from '../storage/settings-store.ts';
import { destinationId, normalised } from './destinations.ts';

const LLAMA_CPP = 'http://127.0.0.1:8080/v1';

export function defaultSettings(provider: Provider): ModelSettings {
  const isClaude = provider === 'anthropic';
  return {
    provider,
    address: addressNamedInEnvironment(provider) ?? (isClaude ? PROVIDERS.anthropic.ownAddress : LLAMA_CPP),
    model: isClaude ? DEFAULT_CLAUDE : '',
    contextTokens: PROVIDERS[provider].contextTokens,
  };
}

const consentsIn = (stored: StoredSettings): string[] => z.array(z.string()).catch([]).parse(stored.modelConsents);

/** The chosen model, and the servers that the user has agreed to send text to. Both are in the settings file. */
export class ModelPreferences {
  readonly #store: SettingsStore;

  constructor(store: SettingsStore) {
    this.#store = store;
  }

  async settings(): Promise<ModelSettings> {
    const { data } = modelSettingsSchema.safeParse((await this.#store.read()).model);
    if (!data) return defaultSettings('anthropic');
    try {
      return normalised(data);
    } catch {
      // An invalid address is kept, and refused when it is used. Nobody is silently switched to another provider.
      return data;
    }
  }

  async save(settings: ModelSettings): Promise<void> {
    await this.#store.update((stored) => ({ ...stored, model: settings }));
  }

  async hasAgreed(destination: ModelDestination): Promise<boolean> {
    return consentsIn(await this.#store.read()).includes(destinationId(destination));
  }

  async setAgreed(destination: ModelDestination, agreed: boolean): Promise<void> {
    const id = destinationId(destination);
    await this.#store.update((stored) => {
      const others = consentsIn(stored).filter((other) => other !== id);
      return { ...stored, modelConsents: agreed ? [...others, id] : others };
    });
  }
}
