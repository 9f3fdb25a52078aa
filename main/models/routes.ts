import type { Model } from '../../src/llm/model.ts';
import type { Places } from '../places.ts';
import { Refusal } from '../refusal.ts';
import type { Host } from '../routes.ts';
import type { SettingsStore } from '../settings-store.ts';

export function createModels(_host: Host, _places: Places, _store: SettingsStore) {
  return {
    handlers: {},
    /** The model that the settings name. Refuses until the user has seen and agreed to where text goes. */
    async connect(): Promise<Model> {
      throw new Refusal(409, 'Choose a model in Settings first.');
    },
  };
}

export type Models = ReturnType<typeof createModels>;
