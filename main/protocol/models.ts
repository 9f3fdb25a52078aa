/** The routes that concern models. No reply ever holds a key. */
import { z } from 'zod';
import type { ListedModel } from '../../src/llm/connection.ts';
import type { ModelReply } from '../../src/llm/model.ts';
import type { ModelError } from '../../src/llm/model-error.ts';
import { CONTEXT_TOKENS, PROVIDER_NAMES, type Provider } from '../../src/llm/providers.ts';

const destination = z.object({ provider: z.enum(PROVIDER_NAMES), address: z.string() });
const key = z.string().trim().min(1).max(8192);
const job = z.object({ job: z.string() });

export const modelSettingsSchema = destination.extend({
  model: z.string().trim().min(1),
  contextTokens: z.int().min(CONTEXT_TOKENS.least).max(CONTEXT_TOKENS.most),
});

const modelRequest = z.object({
  instructions: z.string(),
  turns: z
    .array(z.object({ role: z.enum(['user', 'assistant']), text: z.string(), reused: z.boolean().optional() }))
    .min(1),
  format: z.object({ name: z.string(), schema: z.record(z.string(), z.unknown()) }).optional(),
  maxTokens: z.int().positive(),
});

export const modelRequests = {
  modelSetup: z.object({}),
  saveModelSettings: modelSettingsSchema,
  modelAccess: destination,
  setModelKey: destination.extend({ key }),
  forgetModelKey: destination,
  setModelConsent: destination.extend({ agreed: z.boolean() }),
  listModels: destination.extend({ key: key.optional() }),
  startModelTest: modelSettingsSchema.extend({ key: key.optional() }),
  startModelJob: z.object({ settings: modelSettingsSchema, request: modelRequest }),
  pollModelJob: job,
  cancelModelJob: job,
};

export interface ModelReplies {
  modelSetup: ModelSetup;
  saveModelSettings: ModelSetup;
  modelAccess: ModelAccess;
  /** The key will be sent to this address and no other. */
  setModelKey: ModelAccess;
  forgetModelKey: ModelAccess;
  setModelConsent: ModelAccess;
  /** A `key` given here, or to the test, is used once and not kept. */
  listModels: ListedModel[];
  /** A job that sends a fixed sentence, and so needs no consent. */
  startModelTest: { job: string };
  /**
   * Refused unless the user has agreed to the destination. It names its settings, so that a draft goes on with the
   * model it began with when Settings change.
   */
  startModelJob: { job: string };
  /** Waits a few seconds at most. A job that nobody polls is cancelled, and one that has reported its end is forgotten. */
  pollModelJob: ModelJobUpdate;
  cancelModelJob: null;
}

export type ModelSettings = z.infer<typeof modelSettingsSchema>;

export interface ModelSetup {
  /** The saved settings, or else Claude's. */
  settings: ModelSettings;
  /** What a form starts from for each provider. Only Claude has a model to suggest. */
  defaults: Record<Provider, ModelSettings>;
  /** Nothing more is needed to call the model, except perhaps consent. */
  ready: boolean;
  agreed: boolean;
}

export interface ModelAccess {
  /** Where the key for this address is kept. */
  key: 'key-store' | 'memory' | 'environment' | 'none';
  /** Whether a new key would be kept after quitting, and if not, why. */
  keyStore: 'available' | 'unavailable' | 'not-in-browser';
  agreed: boolean;
}

export interface ModelJobUpdate {
  /** What has arrived since the last poll. */
  text: string;
  end?: { reply: ModelReply } | Pick<ModelError, 'fault' | 'message' | 'partial'>;
}
