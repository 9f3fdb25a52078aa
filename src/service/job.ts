import type { ChosenModel } from '../llm/connection.ts';
import type { RequestProblem } from './decide.ts';

/** One request, as a thread is given it. A body is left unread until then, since reading is work too. */
export type ServiceJob =
  | { kind: 'decide'; id: string; body: ArrayBuffer }
  | { kind: 'consult'; body: ArrayBuffer }
  | { kind: 'tool'; id: string; facts: object; parameters: ReadonlyMap<string, string> };

/** What a thread starts with. It serves these versions for as long as it lives. */
export interface ThreadSetup {
  /** Each is serialised once and shared, so that starting a thread costs the listener nothing. */
  kbs: { id: string; serialised: Uint8Array }[];
  model: ChosenModel | undefined;
}

export type ToThread = ServiceJob | 'may-ask-model';

/** A reply is JSON in UTF-8. `fault` is a fault of Hornbook's own. */
export type JobEnd = { reply: Uint8Array<ArrayBuffer> } | { problems: RequestProblem[] } | { fault: string };

export type FromThread = JobEnd | 'ready' | 'wants-model';
