// Opens a model, or lists a server's models, through either provider.
import { tryParseJson } from '../util/try-parse-json.ts';
import { attemptCall } from './call.ts';
import type { Connection, ListedModel, ProviderApi, Transport } from './connection.ts';
import { CallFailure, replyLimitIn } from './failure.ts';
import type { CallOptions, Model, ModelRequest } from './model.ts';
import { type ModelDestination, PROVIDERS } from './providers.ts';
import { withoutKey } from './redaction.ts';
import { StreamedReply } from './reply.ts';

const LIST_SILENCE_SECONDS = 20;
const THINKING_TOKENS = 8000;

// Loaded on first use, so that nothing else waits for the SDK.
const apiOf = async ({ provider }: ModelDestination): Promise<ProviderApi> =>
  provider === 'anthropic' ? (await import('./claude.ts')).claude : (await import('./openai.ts')).openai;

/** Sends nothing until the model is called. */
export function openModel(connection: Connection, name: string, context?: number): Model {
  const contextTokens = context ?? PROVIDERS[connection.provider].contextTokens;
  // Callers keep at least this much of the context free for the reply.
  const thinkingTokens = Math.min(THINKING_TOKENS, Math.floor(contextTokens / 4));
  let maxReplyTokens = Number.POSITIVE_INFINITY;

  /** A server reveals its limit on reply tokens only by refusing a request, which is then sent again within it. */
  async function ask(
    api: ProviderApi,
    transport: Transport,
    request: ModelRequest,
    reply: StreamedReply,
  ): Promise<void> {
    function askWithin(limit: number) {
      const maxTokens = Math.min(request.maxTokens, limit);
      const maxTokensWithThinking = Math.min(Math.max(request.maxTokens, thinkingTokens), limit);
      return api.complete(transport, name, { ...request, maxTokens, maxTokensWithThinking }, reply);
    }
    try {
      await askWithin(maxReplyTokens);
    } catch (error) {
      const limit = replyLimitIn(error);
      if (limit === undefined || reply.hasBegun) throw error;
      maxReplyTokens = limit;
      await askWithin(limit);
    }
  }

  return {
    name,
    contextTokens,
    async complete(request: ModelRequest, { signal, onText }: CallOptions = {}) {
      const api = await apiOf(connection);
      const reply = new StreamedReply(connection.key, onText);
      return attemptCall(connection, { signal, reply, model: name, retries: 2 }, async (transport) => {
        await ask(api, transport, request, reply);
        const text = reply.finish();
        if (request.format && tryParseJson(text) === undefined) throw new CallFailure('malformed');
        return { text, usage: reply.usage ?? { input: 0, cached: 0, output: 0 } };
      });
    },
  };
}

export async function listModels(connection: Connection): Promise<ListedModel[]> {
  const api = await apiOf(connection);
  const withShortTimeout = { ...connection, silenceSeconds: connection.silenceSeconds ?? LIST_SILENCE_SECONDS };
  const models = await attemptCall(withShortTimeout, { retries: 0 }, api.list);
  return models.map(({ id, label }) => ({
    id: withoutKey(id, connection.key),
    label: withoutKey(label, connection.key),
  }));
}
