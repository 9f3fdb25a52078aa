import type { ChosenModel } from '../llm/connection.ts';
import type { RequestProblem } from './decide.ts';

/** One request, as it is sent to a thread. The body is parsed there, since parsing can be slow too. */
export type ServiceJob =
  | { kind: 'decide'; id: string; body: ArrayBuffer }
  | { kind: 'consult'; body: ArrayBuffer }
  | { kind: 'tool'; id: string; facts: object; parameters: ReadonlyMap<string, string> };

/** What a thread starts with. It serves these versions for as long as it lives. */
export interface ThreadSetup {
  /** Each is serialised once into shared memory, so that starting a thread does not slow the main thread. */
  kbs: { id: string; serialised: Uint8Array }[];
  model: ChosenModel | undefined;
}

/** A thread sends `wants-model` before each call to a model, and waits for `may-ask-model`. */
export type ToThread = ServiceJob | 'may-ask-model';

/** A reply is JSON in UTF-8. `fault` is a fault of Hornbook's own. */
type JobResult = { reply: Uint8Array<ArrayBuffer> } | { problems: RequestProblem[] } | { fault: string };

export type FromThread = JobResult | 'ready' | 'wants-model';
