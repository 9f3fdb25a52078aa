import { HornbookError } from '../kb/errors.ts';
import type { Usage } from './model.ts';

export type ModelFault =
  | 'key'
  | 'rate-limit'
  | 'overloaded'
  | 'refusal'
  | 'truncated'
  | 'too-long'
  | 'malformed'
  | 'broken-stream'
  | 'timeout'
  | 'unreachable'
  | 'no-such-model'
  | 'rejected'
  | 'cancelled';

/** The message is fit to show, and never holds a key. */
export class ModelError extends HornbookError {
  readonly fault: ModelFault;
  /** What had arrived, and what it cost, when the reply broke off. */
  readonly partial: { text: string; usage?: Usage } | undefined;

  constructor(fault: ModelFault, message: string, partial?: ModelError['partial']) {
    super(message);
    this.fault = fault;
    this.partial = partial;
  }
}
