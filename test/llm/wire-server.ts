// A loopback server that speaks Claude's wire format and OpenAI's. It imports no test runner, so any can use it.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import type { Usage } from '../../src/llm/model.ts';
import type { Provider } from '../../src/llm/providers.ts';
import { DIALECTS, HTTP_FAULTS, type HttpFault, type StreamFault } from './wire-formats.ts';

export interface WireRequest {
  provider: Provider;
  path: string;
  headers: IncomingHttpHeaders;
  key: string | undefined;
  // biome-ignore lint/suspicious/noExplicitAny: tests look into whatever was sent
  body: any;
  instructions: string;
  /** All that the user said, joined by blank lines. */
  text: string;
  turns: { role: string; text: string }[];
  /** The name of the format asked for. On Claude's wire it travels as the schema's `title`. */
  format: string | undefined;
  schema: Record<string, unknown> | undefined;
  /** Settles when the connection has closed, as it does on cancel. */
  closed: Promise<unknown>;
}

export type Answer =
  | {
      /** The reply, or with a fault in mid-stream, what comes before it. Pieces are sent one by one. */
      text?: string | Iterable<string> | AsyncIterable<string>;
      /** `timeout` sends `text`, if any, and then says nothing until the client leaves. */
      fail?: HttpFault | StreamFault;
      usage?: Partial<Usage>;
      /** The words of an error reply. */
      message?: string;
      /** By default 0, so that retries take no time. */
      retryAfter?: string;
    }
  | { raw(response: ServerResponse): void };

export type WireServer = Awaited<ReturnType<typeof wireServer>>;

export async function wireServer({ models = ['wire-model'], key = undefined as string | undefined } = {}) {
  let answerer: (request: WireRequest) => Answer | Promise<Answer> = () => ({ text: '{"ok": true}' });
  const requests: WireRequest[] = [];
  const listings: WireRequest[] = [];

  async function serve(message: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = await readRequest(message, response);
    const { pathname, searchParams } = new URL(request.path, 'http://wire');
    const isListing = pathname === '/v1/models';
    if (!isListing && pathname !== DIALECTS[request.provider].path)
      return void response.writeHead(404).end('Not Found');
    (isListing ? listings : requests).push(request);
    if (key !== undefined && request.key !== key) return send(request, { fail: 'key' }, response);
    if (isListing) return sendJson(response, 200, DIALECTS[request.provider].list(models, searchParams));
    await send(request, await answerer(request), response);
  }

  const server = createServer((message, response) => {
    // A slip in a test's own answer shows in the message that the client reports.
    serve(message, response).catch((error) =>
      response.headersSent ? response.destroy() : sendJson(response, 400, { error: { message: String(error) } }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Calls to a model, oldest first. */
    requests,
    /** Requests for the list of models. */
    listings,
    answer(next: typeof answerer): void {
      answerer = next;
    },
    async close(): Promise<void> {
      if (!server.listening) return;
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

type Content = string | { text: string }[] | undefined;

const textOf = (content: Content): string =>
  typeof content === 'string' ? content : (content ?? []).map((block) => block.text).join('\n\n');

async function readRequest(message: IncomingMessage, response: ServerResponse): Promise<WireRequest> {
  const closed = new Promise((done) => response.once('close', done));
  const { headers } = message;
  const body = JSON.parse((await readText(message)) || '{}');
  const said = ((body.messages ?? []) as { role: string; content: Content }[]).map(({ role, content }) => ({
    role,
    text: textOf(content),
  }));
  const saidBy = (who: string) => said.flatMap(({ role, text }) => (role === who ? [text] : [])).join('\n\n');
  const named = body.response_format?.json_schema;
  const schema = named?.schema ?? body.output_config?.format?.schema;
  return {
    provider: headers['anthropic-version'] ? 'anthropic' : 'openai',
    path: message.url ?? '',
    headers,
    key: headers.authorization?.replace(/^Bearer /, '') ?? (headers['x-api-key'] as string | undefined),
    body,
    instructions: textOf(body.system) || saidBy('system'),
    text: saidBy('user'),
    turns: said.filter(({ role }) => role !== 'system'),
    format: named?.name ?? schema?.title,
    schema,
    closed,
  };
}

function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

const isHttpFault = (fault: string | undefined): fault is HttpFault => fault !== undefined && fault in HTTP_FAULTS;

const tokensIn = (text: string): number => text.match(/\p{L}{1,8}|\S/gu)?.length ?? 0;

async function send(request: WireRequest, answer: Answer, response: ServerResponse): Promise<void> {
  if ('raw' in answer) return answer.raw(response);
  const dialect = DIALECTS[request.provider];
  const { fail } = answer;
  if (isHttpFault(fail)) {
    const [status, type, usual] = HTTP_FAULTS[fail][request.provider];
    const body = dialect.error(type, answer.message ?? usual, status);
    return sendJson(response, status, body, { 'retry-after': answer.retryAfter ?? '0' });
  }
  if (fail === 'timeout' && answer.text === undefined) return;

  const sent = [request.instructions, ...request.turns.map((turn) => turn.text)].join('\n');
  const usage = { input: tokensIn(sent), cached: 0, output: 0, ...answer.usage };
  const text = answer.text ?? { malformed: 'Certainly! Here are the rules.', refusal: '' }[fail as string] ?? '{"ru';
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const write = (events: string) => new Promise((done) => response.write(events, done));
  await write(dialect.start(request.body.model, usage));
  for await (const piece of typeof text === 'string' ? (text.match(/.{1,40}/gsu) ?? []) : text) {
    if (response.destroyed) return;
    if (answer.usage?.output === undefined) usage.output += tokensIn(piece);
    await write(dialect.piece(piece));
  }
  if (fail === 'broken-stream') response.socket?.end();
  else if (fail === 'overloaded-midway') response.end(dialect.overloaded);
  else if (fail !== 'timeout') response.end(dialect.end(fail, usage));
}
