// A thread that answers one request at a time. It is ended to cancel one.
import { once } from 'node:events';
import { deserialize } from 'node:v8';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { decideWithoutFacts } from '../consult/facts/named-kb.ts';
import { KnowledgeBase } from '../engine/knowledge-base.ts';
import { HornbookError } from '../kb/errors.ts';
import { parseJson } from '../kb/json.ts';
import { openModel } from '../llm/client.ts';
import type { ChosenModel } from '../llm/connection.ts';
import type { Model } from '../llm/model.ts';
import { createConsultHandler } from './consult.ts';
import { answerDecideRequest, answerToolCall, BadRequest } from './decide.ts';
import type { FromThread, ServiceJob, ThreadSetup, ToThread } from './job.ts';
import type { ServedKnowledgeBase } from './registry.ts';

const port = parentPort as MessagePort;
const send = (message: FromThread, moved?: ArrayBuffer[]) => port.postMessage(message, moved);
const setup = workerData as ThreadSetup;

const all = setup.kbs.map(({ id, serialised }): ServedKnowledgeBase => {
  const kb = deserialize(serialised);
  const engine = new KnowledgeBase(kb);
  // Warm the engine up, so that its first request is not mistaken for a long one.
  void [decideWithoutFacts(engine), engine.hash];
  return { id, kb, engine };
});

function bodyIn(bytes: ArrayBuffer): unknown {
  try {
    return parseJson(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new BadRequest([
      { field: 'body', message: `the body is ${error instanceof HornbookError ? error.message : 'not UTF-8'}` },
    ]);
  }
}

/** Waits for the pool's permission before each call, since a request that has spent tokens must not be restarted. */
function modelOnceAllowed({ connection, name, context }: ChosenModel): Model {
  const model = openModel(connection, name, context);
  return {
    ...model,
    async complete(request, options) {
      send('wants-model');
      await once(port, 'message');
      return model.complete(request, options);
    },
  };
}

const consult = createConsultHandler(setup.model && modelOnceAllowed(setup.model));

function replyTo(job: ServiceJob): string | Promise<string> {
  if (job.kind === 'consult') return consult(all, bodyIn(job.body));
  const served = all.find(({ id }) => id === job.id) as ServedKnowledgeBase;
  return job.kind === 'tool'
    ? answerToolCall(served, job.facts, job.parameters)
    : answerDecideRequest(served, bodyIn(job.body));
}

port.on('message', async (job: ToThread) => {
  if (job === 'may-ask-model') return;
  try {
    const reply = new TextEncoder().encode(`${await replyTo(job)}\n`);
    send({ reply }, [reply.buffer]);
  } catch (error) {
    send(error instanceof BadRequest ? { problems: error.problems } : { fault: (error as Error).message });
  }
});
send('ready');
