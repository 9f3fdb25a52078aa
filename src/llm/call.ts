import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from './connection.ts';
import { explain } from './explain.ts';
import { Failure, notAModelServer } from './failure.ts';
import { ModelError } from './model-error.ts';
import { type Fetch, patientFetch } from './patient-fetch.ts';
import { PROVIDERS } from './providers.ts';
import type { Reply } from './reply.ts';

/** What one attempt needs to reach the server. */
export interface Line {
  address: string;
  key: string | undefined;
  fetch: Fetch;
  signal: AbortSignal;
}

interface Call {
  retries: number;
  signal?: AbortSignal | undefined;
  reply?: Reply;
  model?: string;
}

/** A server that asks for a longer pause is reported at once, so that nobody watches a call that is only waiting. */
const LONGEST_PAUSE_SECONDS = 60;

/** Runs `attempt` with a watch on silence, and again if the server was busy. Rejects only with a `ModelError`. */
export async function attemptCall<T>(connection: Connection, call: Call, attempt: (line: Line) => Promise<T>) {
  const { signal, reply, model } = call;
  const silenceSeconds = connection.silenceSeconds ?? PROVIDERS[connection.provider].silenceSeconds;
  for (let tried = 0; ; tried++) {
    const outcome = await attemptOnce(connection, silenceSeconds, signal, attempt);
    if (!(outcome instanceof Failure)) return outcome;

    const pause = outcome.particulars.waitSeconds ?? 3 ** tried;
    const isBusy = outcome.fault === 'rate-limit' || outcome.fault === 'overloaded';
    // Text that a listener has heard cannot be taken back.
    if (!isBusy || reply?.hasBegun || tried >= call.retries || pause > LONGEST_PAUSE_SECONDS) {
      const partial = reply && (reply.hasBegun || reply.usage) && { text: reply.finish(), usage: reply.usage };
      throw new ModelError(outcome.fault, explain(outcome, { ...connection, model, silenceSeconds }), partial);
    }
    // Cancelling cuts the pause short, and the next attempt reports it.
    await sleep(pause * 1000, undefined, { signal, ref: !connection.background }).catch(() => undefined);
  }
}

async function attemptOnce<T>(
  { address, key, background = false }: Connection,
  silenceSeconds: number,
  signal: AbortSignal | undefined,
  attempt: (line: Line) => Promise<T>,
): Promise<T | Failure> {
  if (signal?.aborted) return new Failure('cancelled');
  if (key && /[^!-~]/.test(key)) {
    return new Failure('key', {
      instead: 'cannot be sent this key, which holds a space or an odd mark; copy it again',
    });
  }

  const stop = new AbortController();
  const hangUp = () => stop.abort();
  const silence = setTimeout(hangUp, silenceSeconds * 1000).unref();
  signal?.addEventListener('abort', hangUp);
  let isConnected = false;
  const fetch = patientFetch({
    onConnect: () => {
      isConnected = true;
    },
    onData: () => void (stop.signal.aborted || silence.refresh()),
    background,
  });

  try {
    return await attempt({ address, key, fetch, signal: stop.signal });
  } catch (error) {
    if (signal?.aborted) return new Failure('cancelled');
    if (stop.signal.aborted) return new Failure(isConnected ? 'timeout' : 'unreachable');
    return error instanceof Failure ? error : networkFailure(error, isConnected);
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener('abort', hangUp);
    // Closing the connection is what stops a server from generating.
    hangUp();
  }
}

function networkFailure(error: unknown, isConnected: boolean): Failure {
  const code = codeOf(error);
  if (code.startsWith('HPE_')) return notAModelServer();
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return new Failure('unreachable', {
      instead: 'has a certificate that is not trusted; if it is your own, name its authority in NODE_EXTRA_CA_CERTS',
    });
  }
  return new Failure(isConnected ? 'broken-stream' : 'unreachable');
}

function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return '';
  return 'code' in error && typeof error.code === 'string' ? error.code : codeOf(error.cause);
}
