// What each provider puts on the wire: Claude after the SDK's types, the other after llama.cpp and Ollama.
import type { Usage } from '../../src/llm/model.ts';
import type { Provider } from '../../src/llm/providers.ts';

export const HTTP_FAULTS = {
  key: {
    anthropic: [401, 'authentication_error', 'invalid API key'],
    openai: [401, 'authentication_error', 'Invalid API Key'],
  },
  'rate-limit': {
    anthropic: [429, 'rate_limit_error', 'This request would exceed your rate limit'],
    openai: [429, 'rate_limit_error', 'Rate limit reached'],
  },
  overloaded: {
    anthropic: [529, 'overloaded_error', 'Overloaded'],
    openai: [503, 'unavailable_error', 'Loading model'],
  },
  'too-long': {
    anthropic: [400, 'invalid_request_error', 'prompt is too long: 250000 tokens > 200000 maximum'],
    openai: [400, 'exceed_context_size_error', 'the request exceeds the available context size'],
  },
  'no-such-model': {
    anthropic: [404, 'not_found_error', 'model: unknown'],
    openai: [404, 'api_error', "model 'unknown' not found"],
  },
  rejected: {
    anthropic: [400, 'invalid_request_error', 'Your credit balance is too low'],
    openai: [400, 'invalid_request_error', 'failed to parse grammar'],
  },
} satisfies Record<string, Record<Provider, [status: number, type: string, message: string]>>;

export type HttpFault = keyof typeof HTTP_FAULTS;
export type StreamFault = 'refusal' | 'truncated' | 'malformed' | 'broken-stream' | 'overloaded-midway' | 'timeout';

interface Dialect {
  path: string;
  error(type: string, message: string, status: number): object;
  list(models: string[], query: URLSearchParams): object;
  start(model: string, usage: Usage): string;
  piece(text: string): string;
  end(fault: StreamFault | undefined, usage: Usage): string;
  overloaded: string;
}

const PAGE = 2;

const event = (type: string, fields = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

const anthropic: Dialect = {
  path: '/v1/messages',
  error: (type, message) => ({ type: 'error', error: { type, message } }),
  list(models, query) {
    const from = models.indexOf(query.get('after_id') ?? '') + 1;
    const ids = models.slice(from, from + PAGE);
    const data = ids.map((id) => ({ type: 'model', id, display_name: id.replaceAll('-', ' '), lifecycle: 'active' }));
    return { data, has_more: from + PAGE < models.length, first_id: ids[0], last_id: ids.at(-1) };
  },
  start(model, { input, cached }) {
    const written = Math.floor((input - cached) / 2);
    const usage = {
      input_tokens: input - cached - written,
      cache_creation_input_tokens: written,
      cache_read_input_tokens: cached,
      output_tokens: 1,
    };
    const message = { id: 'msg_1', type: 'message', role: 'assistant', model, content: [], stop_reason: null, usage };
    return [
      event('message_start', { message }),
      event('ping'),
      event('content_block_start', { index: 0, content_block: { type: 'thinking', thinking: '' } }),
      event('content_block_delta', { index: 0, delta: { type: 'thinking_delta', thinking: 'Let me see.' } }),
      event('content_block_stop', { index: 0 }),
      event('content_block_start', { index: 1, content_block: { type: 'text', text: '' } }),
    ].join('');
  },
  piece: (text) => event('content_block_delta', { index: 1, delta: { type: 'text_delta', text } }),
  end(fault, { output }) {
    const stop_reason = fault === 'truncated' ? 'max_tokens' : fault === 'refusal' ? 'refusal' : 'end_turn';
    const usage = { input_tokens: null, cache_read_input_tokens: null, output_tokens: output };
    return [
      event('content_block_stop', { index: 1 }),
      event('message_delta', { delta: { stop_reason, stop_sequence: null }, usage }),
      event('message_stop'),
    ].join('');
  },
  overloaded: event('error', { error: { type: 'overloaded_error', message: 'Overloaded' } }),
};

const data = (fields: object) => `data: ${JSON.stringify({ object: 'chat.completion.chunk', ...fields })}\n\n`;
const choice = (delta: object, finish_reason: string | null = null) =>
  data({ choices: [{ index: 0, delta, finish_reason }] });

const openai: Dialect = {
  path: '/v1/chat/completions',
  error: (type, message, code) => ({ error: { code, message, type } }),
  list: (models) => ({ object: 'list', data: models.map((id) => ({ id, object: 'model' })) }),
  start: () => choice({ role: 'assistant', content: null }) + choice({ reasoning_content: 'Let me see.' }),
  piece: (content) => choice({ content }),
  end(fault, { input, cached, output }) {
    const reason = fault === 'truncated' ? 'length' : fault === 'refusal' ? 'content_filter' : 'stop';
    const usage = { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: { cached_tokens: cached } };
    return `${choice({}, reason)}${data({ choices: [], usage })}data: [DONE]\n\n`;
  },
  overloaded: data({ error: { code: 503, type: 'unavailable_error', message: 'no slot is available' } }),
};

export const DIALECTS: Record<Provider, Dialect> = { anthropic, openai };
