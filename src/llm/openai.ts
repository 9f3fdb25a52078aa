// The chat completions API, which OpenAI and most local servers offer.
import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { groupAdjacent } from '../util/collections.ts';
import { tryParseJson } from '../util/try-parse-json.ts';
import type { ProviderApi, ProviderRequest, Transport } from './connection.ts';
import { CallFailure, failureOf, notAModelServer, rejectionIn } from './failure.ts';
import type { ModelRequest } from './model.ts';
import type { StreamedReply } from './reply.ts';
import { contextInOllama, wasPromptTruncated } from './truncated-prompt.ts';

/** Local servers default to about 0.8, which suits stories better than rules. At 0, small models repeat themselves. */
const TEMPERATURE = 0.2;

const count = z.number().nullish();
const message = z.object({ content: z.string().nullish(), refusal: z.string().nullish() }).nullish();

/** A piece of a stream, or the whole reply of a server that does not stream. */
const chunkSchema = z.object({
  choices: z.array(z.object({ delta: message, message, finish_reason: z.string().nullish() })).nullish(),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count }).nullish(),
    })
    .nullish(),
  /** Where llama.cpp counts cached tokens. */
  timings: z.object({ cache_n: count }).nullish(),
  system_fingerprint: z.unknown().optional(),
  error: z.unknown().optional(),
});

// Ollama's list is null until a model is pulled.
const listSchema = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

export const openai: ProviderApi = {
  async complete(transport, model, request, reply) {
    const response = await ask(transport, model, request);
    let finish: string | undefined;
    if (response.headers.get('content-type')?.includes('event-stream')) {
      for await (const data of eventsOf(response)) {
        if (data === '[DONE]') {
          finish ??= 'stop';
          break;
        }
        const reason = addChunk(data, reply, () => new CallFailure('broken-stream'));
        finish ??= reason;
      }
    } else {
      finish = addChunk(await response.text(), reply, notAModelServer);
      if (!finish && !reply.hasBegun) throw notAModelServer();
      finish ??= 'stop';
    }

    if (!finish) throw new CallFailure('broken-stream');
    const context = reply.isFromOllama ? await contextInOllama(transport, model) : undefined;
    if (reply.usage && wasPromptTruncated(request, reply.usage, context)) {
      const cut = context
        ? `has a context of only ${context} tokens, so it kept part of the text`
        : `read only ${reply.usage.input} tokens of the text`;
      throw new CallFailure('too-long', {
        explanation: `${cut} and dropped the rest; give the server a larger context (for Ollama, OLLAMA_CONTEXT_LENGTH), or lower the context size in Hornbook to match it`,
      });
    }
    // The model spent all its tokens on thinking, so try again with the larger limit. The small limit comes first
    // because it stops a small model that repeats itself.
    if (finish === 'length' && !reply.hasBegun && request.maxTokens < request.maxTokensWithThinking) {
      return openai.complete(transport, model, { ...request, maxTokens: request.maxTokensWithThinking }, reply);
    }
    if (finish === 'length') throw new CallFailure('truncated');
    if (finish === 'content_filter') throw new CallFailure('refusal');
  },

  async list(transport) {
    const { data: list } = listSchema.safeParse(tryParseJson(await (await send(transport, 'models')).text()));
    if (!list) throw notAModelServer();
    return (list.data ?? []).map(({ id }) => ({ id, label: id }));
  },
};

async function ask(transport: Transport, model: string, request: ProviderRequest) {
  const { instructions, turns, format, maxTokens, maxTokensWithThinking } = request;
  const body = {
    model,
    messages: [{ role: 'system', content: instructions }, ...messagesOf(turns)],
    stream: true,
    stream_options: { include_usage: true },
    ...(format && { response_format: { type: 'json_schema', json_schema: { ...format, strict: true } } }),
  };
  try {
    return await send(transport, 'chat/completions', { ...body, max_tokens: maxTokens, temperature: TEMPERATURE });
  } catch (error) {
    // Hosted reasoning models refuse the two settings that local servers need.
    if (!/max_completion_tokens|temperature/.test(rejectionIn(error))) throw error;
    return send(transport, 'chat/completions', { ...body, max_completion_tokens: maxTokensWithThinking });
  }
}

/** Joins turns of one speaker, because many models' chat templates insist that speakers alternate. */
function messagesOf(turns: ModelRequest['turns']) {
  const runs = groupAdjacent(turns, (turn, before) => turn.role === before.role);
  return runs.map((run) => ({ role: run[0].role, content: run.map(({ text }) => text).join('\n\n') }));
}

async function send({ address, key, fetch, signal }: Transport, path: string, body?: object): Promise<Response> {
  const response = await fetch(`${address}/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { ...(body && { 'content-type': 'application/json' }), ...(key && { authorization: `Bearer ${key}` }) },
    body: body && JSON.stringify(body),
    signal,
  });
  if (response.ok) return response;
  throw failureOf(response.status, await response.text().catch(() => ''), response.headers);
}

async function* eventsOf(response: Response): AsyncGenerator<string> {
  const ready: string[] = [];
  const parser = createParser({
    onEvent: ({ data }) => void (data && ready.push(data)),
    // Some releases of llama.cpp send an error in a field of its own, which the standard does not have.
    onError: ({ field, value }) => void (field === 'error' && ready.push(JSON.stringify({ error: value }))),
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let read = await reader?.read(); read?.value !== undefined; read = await reader?.read()) {
    parser.feed(read.value);
    yield* ready.splice(0);
  }
}

/** Adds one chunk to the reply. Gives the reason for finishing, if the chunk has one. */
function addChunk(data: string, reply: StreamedReply, unreadable: () => CallFailure): string | undefined {
  const { data: chunk } = chunkSchema.safeParse(tryParseJson(data));
  if (!chunk) throw unreadable();
  if (chunk.error) throw failureOf(undefined, chunk.error);
  const { usage, timings, choices } = chunk;
  reply.isFromOllama ||= chunk.system_fingerprint === 'fp_ollama';
  if (usage) {
    reply.usage = {
      input: usage.prompt_tokens ?? 0,
      cached: usage.prompt_tokens_details?.cached_tokens ?? timings?.cache_n ?? 0,
      output: usage.completion_tokens ?? 0,
    };
  }
  const choice = choices?.[0];
  const piece = choice?.delta ?? choice?.message;
  if (piece?.content) reply.add(piece.content);
  return piece?.refusal ? 'content_filter' : choice?.finish_reason || undefined;
}
