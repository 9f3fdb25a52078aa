// Claude's Messages API, through Anthropic's SDK.
import { Anthropic, APIError } from '@anthropic-ai/sdk';
import type { ListedModel, ProviderApi, ProviderRequest, Transport } from './connection.ts';
import { CallFailure, failureOf, notAModelServer } from './failure.ts';
import type { Usage } from './model.ts';
import type { ModelFault } from './model-error.ts';

const CACHED = { cache_control: { type: 'ephemeral' } } as const;

/** A request may hold four cache breakpoints, and the instructions take one. */
const CACHE_BREAKPOINTS_FOR_TURNS = 3;

const MAX_PAGES = 20;

const FAULT_OF_STOP: Partial<Record<Anthropic.StopReason, ModelFault>> = {
  max_tokens: 'truncated',
  model_context_window_exceeded: 'truncated',
  refusal: 'refusal',
  schema_enforcement_failed: 'malformed',
};

/** Takes nothing from the environment, which may be set up for another program's account. */
function clientFor({ address, key, fetch }: Transport): Anthropic {
  // Without a key the SDK would look for a login on disk.
  if (!key) throw new CallFailure('key');
  // No option turns this variable off, and only the constructor reads it.
  const customHeaders = process.env.ANTHROPIC_CUSTOM_HEADERS;
  delete process.env.ANTHROPIC_CUSTOM_HEADERS;
  try {
    return new Anthropic({
      baseURL: address,
      apiKey: key,
      webhookKey: null,
      fetch,
      // The SDK would obey any `retry-after`, however long. Retries and the idle timeout are in call.ts.
      maxRetries: 0,
      timeout: 2 ** 31 - 1,
      streamIdleTimeout: null,
      logLevel: 'off',
      openTelemetry: false,
    });
  } finally {
    if (customHeaders !== undefined) process.env.ANTHROPIC_CUSTOM_HEADERS = customHeaders;
  }
}

export const claude: ProviderApi = {
  async complete(transport, model, request, reply) {
    let stop: Anthropic.StopReason | null = null;
    let counts: Counts | undefined;
    try {
      const { data: events, response } = await clientFor(transport)
        .messages.create(bodyOf(model, request), { signal: transport.signal })
        .withResponse();
      if (!response.headers.get('content-type')?.includes('event-stream')) throw notAModelServer();
      for await (const event of events) {
        if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') reply.add(event.delta.text);
        if (event.type === 'message_start') counts = event.message.usage;
        if (event.type === 'message_delta') {
          stop = event.delta.stop_reason ?? stop;
          // Totals so far, with null for whatever has not changed.
          const changed = Object.entries(event.usage ?? {}).filter(([, count]) => count !== null);
          counts = { ...counts, ...Object.fromEntries(changed) };
        }
        if (counts) reply.usage = usageOf(counts);
        if (event.type === 'message_stop') break;
      }
    } catch (error) {
      throw asCallFailure(error);
    }
    const fault = stop === null ? 'broken-stream' : FAULT_OF_STOP[stop];
    if (fault) throw new CallFailure(fault);
  },

  async list(transport) {
    const models = new Map<string, ListedModel>();
    try {
      const first = await clientFor(transport).models.list({ limit: 100 }, { signal: transport.signal });
      let pages = 0;
      for await (const { data } of first.iterPages()) {
        for (const { id, display_name, lifecycle } of data) {
          if (lifecycle !== 'retired') models.set(id, { id, label: display_name ?? id });
        }
        if (++pages === MAX_PAGES) break;
      }
    } catch (error) {
      throw asCallFailure(error);
    }
    if (models.size === 0) throw notAModelServer();
    return [...models.values()];
  },
};

function bodyOf(model: string, request: ProviderRequest): Anthropic.MessageCreateParamsStreaming {
  const { instructions, turns, format, maxTokensWithThinking } = request;
  const marked = turns.filter((turn) => turn.reused).slice(-CACHE_BREAKPOINTS_FOR_TURNS);
  return {
    model,
    // Recent models think by default, and some cannot be told not to.
    max_tokens: maxTokensWithThinking,
    stream: true,
    ...(instructions && { system: [{ type: 'text', text: instructions, ...CACHED }] }),
    messages: turns.map((turn) => ({
      role: turn.role,
      content: [{ type: 'text', text: turn.text, ...(marked.includes(turn) && CACHED) }],
    })),
    ...(format && {
      output_config: { format: { type: 'json_schema', schema: { title: format.name, ...format.schema } } },
    }),
  };
}

type Counts = Partial<Anthropic.MessageDeltaUsage>;

/** Claude's `input_tokens` leaves out what was read from the cache or written to it. */
function usageOf(counts: Counts): Usage {
  const cached = counts.cache_read_input_tokens ?? 0;
  return {
    input: (counts.input_tokens ?? 0) + (counts.cache_creation_input_tokens ?? 0) + cached,
    cached,
    output: counts.output_tokens ?? 0,
  };
}

/** An error without headers is a network failure, which call.ts explains. */
const asCallFailure = (error: unknown): unknown =>
  error instanceof APIError && error.headers ? failureOf(error.status, error.error, error.headers) : error;
