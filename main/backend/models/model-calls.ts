import type { CallOptions, Model, ModelReply, ModelRequest } from '../../../src/llm/model.ts';
import { ModelError } from '../../../src/llm/model-error.ts';
import type { ModelJobUpdate } from '../../protocol/models.ts';
import { internalFault } from '../http/http-error.ts';
import type { JobWork } from '../http/jobs.ts';

/** Long enough for a server to load its model. */
export const TEST_SILENCE_SECONDS = 180;

// It asks for JSON because drafting does, and a server that cannot give it should fail here.
const TEST: ModelRequest = {
  instructions: 'This is a connection test. Answer in JSON.',
  turns: [{ role: 'user', text: 'Reply with {"ok": true}.' }],
  format: {
    name: 'connection_test',
    schema: { type: 'object', properties: { ok: { type: 'boolean' } }, required: ['ok'], additionalProperties: false },
  },
  maxTokens: 64,
};

export async function testConnection(model: Model, options: CallOptions): Promise<ModelReply> {
  try {
    return await model.complete(TEST, options);
  } catch (error) {
    // A model that thinks first runs out of so few tokens, but it has shown that the connection works.
    if (!(error instanceof ModelError) || error.fault !== 'truncated') throw error;
    return { text: error.partial?.text ?? '', usage: error.partial?.usage ?? { input: 0, cached: 0, output: 0 } };
  }
}

/** Wraps a call to a model as a job, whose updates hold the text that has arrived. */
export const modelJob =
  (call: (options: CallOptions) => Promise<ModelReply>): JobWork<ModelJobUpdate> =>
  (signal, publish) =>
    call({ signal, onText: (piece) => publish(({ text }) => ({ text: text + piece })) }).then(
      (reply) => ({ reply }),
      endOf,
    );

function endOf(error: Error): ModelJobUpdate['end'] {
  if (error instanceof ModelError) return { fault: error.fault, message: error.message, partial: error.partial };
  return { fault: 'rejected', message: internalFault(error), partial: undefined };
}
