import { createHash, timingSafeEqual } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { version } from '../../package.json';
import { titleOf } from '../formats/exporting/facts-schema.ts';
import { writeJson } from '../kb/json.ts';
import { listed, ticked } from '../util/wording.ts';
import { BadRequest, refusalOf } from './decide.ts';
import type { ServiceJob } from './job.ts';
import { openApi } from './openapi.ts';
import type { KnowledgeBaseRegistry, ServedKnowledgeBase } from './registry.ts';
import { Busy, type ThreadPool } from './thread-pool.ts';

interface AccessRules {
  token: string | undefined;
  maxBody: number;
  /** Answers only to the names of this computer, so that no web page can reach it by pointing its own domain here. */
  isPrivate: boolean;
}

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host);

const JSON_TYPE = { 'content-type': 'application/json; charset=utf-8' };

const send = (text: string, status = 200, headers = {}) =>
  new Response(`${text}\n`, { status, headers: { ...JSON_TYPE, ...headers } });

const refuse = (status: number, error: string, headers = {}) => send(writeJson({ error }), status, headers);

const digest = (text: string) => createHash('sha256').update(text).digest();

const summaryOf = ({ id, kb, engine, problem }: ServedKnowledgeBase) => ({
  id,
  title: titleOf(kb, id),
  about: kb.about,
  hash: engine.hash,
  problem,
});

/** The service as one handler. No answer depends on an earlier request. */
export function createRoutes(
  registry: KnowledgeBaseRegistry,
  threads: ThreadPool,
  { token, maxBody, isPrivate }: AccessRules,
  log: (message: string) => void,
): Hono {
  const app = new Hono();
  const withKb = (work: (served: ServedKnowledgeBase) => Response | Promise<Response>) => (context: Context) => {
    const id = context.req.param('id') ?? '';
    const served = registry.find(id);
    if (served) return work(served);
    const ids = registry.all.map((each) => ticked(each.id));
    return refuse(
      404,
      `no knowledge base is called ${ticked(id)}; there ${ids.length > 1 ? 'are' : 'is'} ${listed(ids)}`,
    );
  };
  const describe = (all: ServedKnowledgeBase[]) => send(writeJson(openApi(all, version, token !== undefined)));
  const only = (allow: string) => () => refuse(405, `this takes only ${allow}`, { allow });

  app.get('/health', () => send('{"status":"ok"}'));
  app.use(async ({ req }, next) => {
    if (isPrivate && !isLoopback(new URL(req.url).hostname))
      return refuse(403, 'without a token, this service answers only as localhost or 127.0.0.1');
    const [, given = ''] = /^Bearer +(.*)$/i.exec(req.header('authorization') ?? '') ?? [];
    if (token === undefined || timingSafeEqual(digest(given), digest(token))) return next();
    return refuse(401, 'the `Authorization` header must hold `Bearer` and this service’s token', {
      'www-authenticate': 'Bearer',
    });
  });
  app.get('/kbs', () => send(writeJson({ kbs: registry.all.map(summaryOf) })));
  app.get('/openapi.json', () => describe(registry.all));
  app.get(
    '/kbs/:id',
    withKb((served) => {
      const { inputs, outputs } = served.engine;
      const requirements = served.kb.requirements?.map(({ title }) => title);
      return send(writeJson({ ...summaryOf(served), inputs, outputs, requirements }));
    }),
  );
  app.get(
    '/kbs/:id/openapi.json',
    withKb((served) => describe([served])),
  );
  const limit = bodyLimit({ maxSize: maxBody, onError: () => refuse(413, `the body is longer than ${maxBody} bytes`) });
  // If the caller disconnects halfway, nobody reads the answer.
  const bytesOf = ({ req }: Context) => req.arrayBuffer().catch(() => new ArrayBuffer(0));
  const answer = async (job: ServiceJob, { req }: Context) =>
    new Response(await threads.run(job, req.raw.signal), { headers: JSON_TYPE });
  app.post('/kbs/:id/decide', limit, async (context) => {
    const body = await bytesOf(context);
    return withKb(({ id }) => answer({ kind: 'decide', id, body }, context))(context);
  });
  app.post('/consult', limit, async (context) => {
    // Any web page can post to this computer, and could then spend the model's tokens.
    if (isPrivate && context.req.header('origin') !== undefined)
      return refuse(403, 'without a token, no web page may hold a consultation');
    return answer({ kind: 'consult', body: await bytesOf(context) }, context);
  });
  for (const path of ['/kbs/:id/decide', '/consult']) app.all(path, only('POST'));
  for (const path of ['/health', '/kbs', '/kbs/:id', '/openapi.json']) app.all(path, only('GET'));
  app.notFound(() => refuse(404, 'there is no such route; /openapi.json lists them'));
  app.onError((error, { req }) => {
    if (error instanceof BadRequest) return send(refusalOf(error), 400);
    if (error instanceof Busy) return refuse(503, error.message, { 'retry-after': '10' });
    if (!req.raw.signal.aborted) log(`error: a request failed: ${error.message}`);
    return refuse(500, 'something went wrong inside Hornbook');
  });
  return app;
}
