import type { CallOptions, ModelReply } from '../../../src/llm/model.ts';
import { ModelError } from '../../../src/llm/model-error.ts';
import type { ModelJobUpdate } from '../../protocol/models.ts';
import type { JobWork } from '../http/jobs.ts';

/** A call to a model as a job, whose news is the text that has arrived. */
export const modelJob =
  (call: (options: CallOptions) => Promise<ModelReply>): JobWork<ModelJobUpdate> =>
  (signal, tell) =>
    call({ signal, onText: (piece) => tell(({ text }) => ({ text: text + piece })) }).then(
      (reply) => ({ reply }),
      endOf,
    );

function endOf(error: unknown): ModelJobUpdate['end'] {
  if (error instanceof ModelError) return { fault: error.fault, message: error.message, partial: error.partial };
  const reason = error instanceof Error ? error.message : String(error);
  return { fault: 'rejected', message: `Something went wrong inside Hornbook: ${reason}`, partial: undefined };
}
