import { tryParseJson } from '../util/try-parse-json.ts';
import type { ModelFault } from './model-error.ts';

interface FailureDetails {
  /** It may hold the key, so only `describeFailure` shows it. */
  serverMessage?: string | undefined;
  /** What went wrong and what to do, if the default message for the fault would mislead. */
  explanation?: string;
  /** How long the server asks us to wait before trying again. */
  waitSeconds?: number | undefined;
}

/** A failed call, before `describeFailure` turns it into a message. */
export class CallFailure extends Error {
  readonly fault: ModelFault;
  readonly details: FailureDetails;

  constructor(fault: ModelFault, details: FailureDetails = {}) {
    super(fault);
    this.fault = fault;
    this.details = details;
  }
}

export const notAModelServer = (): CallFailure =>
  new CallFailure('rejected', { explanation: 'did not answer as a model server of this kind does; check the address' });

const TOO_LONG =
  /prompt is too long|context[ _](size|length|window|limit)|maximum context|too many (input )?tokens|request_too_large/i;

/** Matches OpenAI's wording and Claude's. */
const REPLY_LIMIT = /supports at most ([1-9]\d*)|max_tokens: \d+ > ([1-9]\d*), which is the maximum/;

/** What the server said, if it turned the request down. Empty for any other error. */
export const rejectionIn = (error: unknown): string =>
  (error instanceof CallFailure && error.fault === 'rejected' && error.details.serverMessage) || '';

/** The most tokens that a reply may have, if a server refused a request because it asked for more. */
export function replyLimitIn(error: unknown): number | undefined {
  const serverMessage = rejectionIn(error);
  const found = /max_(completion_)?tokens/.test(serverMessage) ? REPLY_LIMIT.exec(serverMessage) : null;
  return found ? Number(found[1] ?? found[2]) : undefined;
}

/** An error in mid-stream has no status of its own. */
const STATUS_OF_TYPE: Record<string, number> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  rate_limit_error: 429,
  api_error: 500,
  overloaded_error: 529,
  timeout_error: 504,
};

/** Reads an error reply of either provider. `body` is its JSON, or its text. */
export function failureOf(httpStatus: number | undefined, body: unknown, headers?: Headers): CallFailure {
  const { serverMessage, type, code } = errorInBody(body);
  const status = httpStatus ?? STATUS_OF_TYPE[type] ?? (typeof code === 'number' ? code : undefined);
  const all = `${type} ${code} ${serverMessage}`;
  const waitSeconds = headers && waitAskedIn(headers);

  if (status !== undefined && status >= 300 && status < 400) {
    return new CallFailure('rejected', {
      explanation: 'points to another address, and Hornbook follows no redirect; if you trust that address, enter it',
      serverMessage: headers?.get('location') ?? undefined,
    });
  }
  // The body of a 401 often quotes the key and adds nothing, so it is dropped.
  if (status === 401) return new CallFailure('key');
  if (status === 403) return new CallFailure('key', { serverMessage });
  if (status === 429) return new CallFailure('rate-limit', { serverMessage, waitSeconds });
  if (status === 413 || TOO_LONG.test(all)) return new CallFailure('too-long', { serverMessage });
  if (/model_not_found/.test(all) || (status === 404 && /\bmodel\b/i.test(serverMessage)))
    return new CallFailure('no-such-model');
  if (status === 404 || status === 405) return notAModelServer();
  if (status === undefined) return new CallFailure('broken-stream', { serverMessage });
  if (status >= 500 || status === 408) return new CallFailure('overloaded', { serverMessage, waitSeconds });
  return new CallFailure('rejected', { serverMessage: serverMessage || `status ${status}` });
}

function errorInBody(body: unknown): { serverMessage: string; type: string; code?: unknown } {
  const json = typeof body === 'string' ? (tryParseJson(body) ?? body) : body;
  // A proxy's error page is not worth quoting.
  if (typeof json === 'string') return { serverMessage: json.trimStart().startsWith('<') ? '' : json, type: '' };
  const { error, message, detail, type, code } = Object(json);
  if (error) return errorInBody(error);
  const serverMessage = message ?? detail;
  return {
    serverMessage: typeof serverMessage === 'string' ? serverMessage : '',
    type: typeof type === 'string' ? type : '',
    code,
  };
}

function waitAskedIn(headers: Headers): number | undefined {
  const asked = headers.get('retry-after');
  if (!asked) return undefined;
  const seconds = /^[\d.]+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}
