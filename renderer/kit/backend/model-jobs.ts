import type { ModelJobUpdate, ModelSettings } from '../../../main/protocol/models.ts';
import type { CallOptions, Model, ModelReply } from '../../../src/llm/model.ts';
import { ModelError } from '../../../src/llm/model-error.ts';
import { reasonOf } from '../controls/notices.tsx';
import { call } from './call.ts';

/** The backend makes the calls, because the window has neither the key nor a way to the network. */
export const modelThroughBackend = (settings: ModelSettings): Model => ({
  name: settings.model,
  contextTokens: settings.contextTokens,
  complete: (request, options) => runModelJob(() => call('startModelJob', { settings, request }), options),
});

/** Starts a job and follows it to its end. */
export async function runModelJob(
  start: () => Promise<{ job: string }>,
  { signal, onText }: CallOptions = {},
): Promise<ModelReply> {
  if (signal?.aborted) throw new ModelError('cancelled', 'the request was cancelled');
  const job = await start().catch((error) => {
    throw new ModelError('rejected', reasonOf(error));
  });
  // If this does not get through, the backend cancels the job once nobody polls it.
  const cancel = () => void call('cancelModelJob', job).catch(() => undefined);
  signal?.addEventListener('abort', cancel);
  if (signal?.aborted) cancel();

  let heard = '';
  try {
    for (;;) {
      const { text, end }: ModelJobUpdate = await call('pollModelJob', job).catch((error) => {
        throw new ModelError('broken-stream', reasonOf(error), { text: heard });
      });
      heard += text;
      if (text) onText?.(text);
      if (!end) continue;
      if ('reply' in end) return end.reply;
      throw new ModelError(end.fault, end.message, end.partial);
    }
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}
