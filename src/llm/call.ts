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

/** If a server asks for a longer pause, the call fails at once and does not keep the user waiting. */
const LONGEST_PAUSE_SECONDS = 60;

const NO_PROXY_ADVICE = ', or name the server in NO_PROXY if it is inside your network';

/** Runs `attempt` with an idle timeout, and retries it if the server was busy. Rejects only with a `ModelError`. */
export async function attemptCall<T>(
  connection: Connection,
  call: Call,
  attempt: (transport: Transport) => Promise<T>,
) {
  const { signal, reply, model } = call;
  const silenceSeconds = connection.silenceSeconds ?? PROVIDERS[connection.provider].silenceSeconds;
  for (let tried = 0; ; tried++) {
    const outcome = await attemptOnce(connection, silenceSeconds, signal, attempt);
    if (!(outcome instanceof CallFailure)) return outcome;

    const pause = outcome.details.waitSeconds ?? 3 ** tried;
    const isBusy = outcome.fault === 'rate-limit' || outcome.fault === 'overloaded';
    // A reply that has begun is not retried, since its text has been passed on already.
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
  attempt: (transport: Transport) => Promise<T>,
): Promise<T | CallFailure> {
  if (signal?.aborted) return new CallFailure('cancelled');
  if (key && /[^!-~]/.test(key)) {
    return new CallFailure('key', {
      explanation: 'cannot be sent this key, which holds a space or an odd mark; copy it again',
    });
  }

  const stop = new AbortController();
  const abort = () => stop.abort();
  const silence = setTimeout(abort, silenceSeconds * 1000).unref();
  signal?.addEventListener('abort', abort);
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
    signal?.removeEventListener('abort', abort);
    // Closing the connection is what stops a server from generating.
    abort();
  }
}

const unreachable = (proxy: URL | undefined): CallFailure =>
  new CallFailure(
    'unreachable',
    proxy && {
      explanation: `could not be reached; check the address, and the proxy at ${proxy.host}${NO_PROXY_ADVICE}`,
    },
  );

function networkFailure(error: unknown, isConnected: boolean, proxy: URL | undefined): CallFailure {
  const causes = causesOf(error);
  if (/HTTPParserError/.test(causes)) return notAModelServer();
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(causes)) {
    return new CallFailure('unreachable', {
      explanation:
        'has a certificate that is not trusted; if it is your own, or your proxy’s, name its authority in NODE_EXTRA_CA_CERTS',
    });
  }
  // undici gives a proxy's status only in its message.
  const [, status] = /Proxy [\w ]+\((\d{3})\)/.exec(causes) ?? [];
  if (!proxy || !status) return isConnected ? new CallFailure('broken-stream') : unreachable(proxy);
  const reason =
    status === '407'
      ? `wants a name and password; give them in HTTPS_PROXY and HTTP_PROXY, as in http://NAME:PASSWORD@${proxy.host}`
      : `refused with status ${status}; check the address, and ask whoever runs the proxy to allow it${NO_PROXY_ADVICE}`;
  return new CallFailure('unreachable', {
    explanation: `could not be reached, because the proxy at ${proxy.host} ${reason}`,
  });
}

const causesOf = (error: unknown): string =>
  error instanceof Error ? `${'code' in error ? error.code : ''} ${error} ${causesOf(error.cause)}` : '';
