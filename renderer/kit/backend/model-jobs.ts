import type { ModelSettings } from '../../../main/protocol/models.ts';
import type { CallOptions, Model, ModelReply } from '../../../src/llm/model.ts';
import { ModelError } from '../../../src/llm/model-error.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { call } from './call.ts';
import { pollJob } from './poll-job.ts';

/** The backend calls the model, because the window has neither the key nor access to the network. */
export const modelThroughBackend = (settings: ModelSettings): Model => ({
  name: settings.model,
  contextTokens: settings.contextTokens,
  complete: (request, options) => runModelJob(() => call('startModelJob', { settings, request }), options),
});

/** Starts a model job and waits for its reply. Rejects with a `ModelError`. */
export async function runModelJob(
  start: () => Promise<{ job: string }>,
  { signal, onText }: CallOptions = {},
): Promise<ModelReply> {
  if (signal?.aborted) throw new ModelError('cancelled', 'the request was cancelled');
  const job = await start().catch((error) => {
    throw new ModelError('rejected', messageOf(error));
  });
  let received = '';
  const end = await pollJob('pollModelJob', job, signal, ({ text }) => {
    received += text;
    if (text) onText?.(text);
  }).catch((error) => {
    throw new ModelError('broken-stream', messageOf(error), { text: received });
  });
  if ('reply' in end) return end.reply;
  throw new ModelError(end.fault, end.message, end.partial);
}
