import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection, Transport } from './connection.ts';
import { describeFailure } from './describe-failure.ts';
import { CallFailure, notAModelServer } from './failure.ts';
import { type Fetch, httpClient } from './http.ts';
import { ModelError } from './model-error.ts';
import { PROVIDERS } from './providers.ts';
import { proxyFor } from './proxy.ts';
import type { StreamedReply } from './reply.ts';

interface Call {
  retries: number;
  signal?: AbortSignal | undefined;
  reply?: StreamedReply;
  model?: string;
}

/** A server that asks for a longer pause is reported at once, so that nobody watches a call that is only waiting. */
const LONGEST_PAUSE_SECONDS = 60;

const OR_GO_ROUND = ', or name the server in NO_PROXY if it is inside your network';

/** Runs `attempt` with a watch on silence, and again if the server was busy. Rejects only with a `ModelError`. */
export async function attemptCall<T>(connection: Connection, call: Call, attempt: (line: Transport) => Promise<T>) {
  const { signal, reply, model } = call;
  const silenceSeconds = connection.silenceSeconds ?? PROVIDERS[connection.provider].silenceSeconds;
  for (let tried = 0; ; tried++) {
    const outcome = await attemptOnce(connection, silenceSeconds, signal, attempt);
    if (!(outcome instanceof CallFailure)) return outcome;

    const pause = outcome.particulars.waitSeconds ?? 3 ** tried;
    const isBusy = outcome.fault === 'rate-limit' || outcome.fault === 'overloaded';
    // Text that a listener has heard cannot be taken back.
    if (!isBusy || reply?.hasBegun || tried >= call.retries || pause > LONGEST_PAUSE_SECONDS) {
      const partial = reply && (reply.hasBegun || reply.usage) && { text: reply.finish(), usage: reply.usage };
      throw new ModelError(outcome.fault, describeFailure(outcome, { ...connection, model, silenceSeconds }), partial);
    }
    // Cancelling cuts the pause short, and the next attempt reports it.
    await sleep(pause * 1000, undefined, { signal }).catch(() => undefined);
  }
}

async function attemptOnce<T>(
  { address, key, systemProxy }: Connection,
  silenceSeconds: number,
  signal: AbortSignal | undefined,
  attempt: (line: Transport) => Promise<T>,
): Promise<T | CallFailure> {
  if (signal?.aborted) return new CallFailure('cancelled');
  if (key && /[^!-~]/.test(key)) {
    return new CallFailure('key', {
      instead: 'cannot be sent this key, which holds a space or an odd mark; copy it again',
    });
  }

  const stop = new AbortController();
  const hangUp = () => stop.abort();
  const silence = setTimeout(hangUp, silenceSeconds * 1000).unref();
  signal?.addEventListener('abort', hangUp);
  let isConnected = false;
  const watcher = {
    onConnect: () => {
      isConnected = true;
    },
    onData: () => void (stop.signal.aborted || silence.refresh()),
  };
  let proxy: URL | undefined;
  // Claude's SDK drops the cause of some failures, a proxy's refusal among them.
  let cause: unknown;

  try {
    proxy = await proxyFor(address, systemProxy);
    const client = await httpClient(proxy, stop.signal, watcher);
    const fetch: Fetch = (url, init) =>
      client(url, init).catch((error) => {
        cause = error;
        throw error;
      });
    return await attempt({ address, key, fetch, signal: stop.signal });
  } catch (error) {
    if (signal?.aborted) return new CallFailure('cancelled');
    if (stop.signal.aborted) return isConnected ? new CallFailure('timeout') : unreachable(proxy);
    return error instanceof CallFailure ? error : networkFailure(cause ?? error, isConnected, proxy);
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener('abort', hangUp);
    // Closing the connection is what stops a server from generating.
    hangUp();
  }
}

const unreachable = (proxy: URL | undefined): CallFailure =>
  new CallFailure(
    'unreachable',
    proxy && { instead: `could not be reached; check the address, and the proxy at ${proxy.host}${OR_GO_ROUND}` },
  );

function networkFailure(error: unknown, isConnected: boolean, proxy: URL | undefined): CallFailure {
  const causes = causesOf(error);
  if (/HTTPParserError/.test(causes)) return notAModelServer();
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(causes)) {
    return new CallFailure('unreachable', {
      instead:
        'has a certificate that is not trusted; if it is your own, or your proxy’s, name its authority in NODE_EXTRA_CA_CERTS',
    });
  }
  // undici gives a proxy's status only in its message.
  const [, status] = /Proxy [\w ]+\((\d{3})\)/.exec(causes) ?? [];
  if (!proxy || !status) return isConnected ? new CallFailure('broken-stream') : unreachable(proxy);
  const reason =
    status === '407'
      ? `wants a name and password; give them in HTTPS_PROXY and HTTP_PROXY, as in http://NAME:PASSWORD@${proxy.host}`
      : `refused with status ${status}; check the address, and ask whoever runs the proxy to allow it${OR_GO_ROUND}`;
  return new CallFailure('unreachable', {
    instead: `could not be reached, because the proxy at ${proxy.host} ${reason}`,
  });
}

const causesOf = (error: unknown): string =>
  error instanceof Error ? `${'code' in error ? error.code : ''} ${error} ${causesOf(error.cause)}` : '';
