import { tryParseJson } from '../util/try-parse-json.ts';
import type { ModelFault } from './model-error.ts';

interface Particulars {
  /** The server's own words. They may hold the key, so only `explain` shows them. */
  said?: string | undefined;
  /** What went wrong and what to do, where the fault's usual words would mislead. */
  instead?: string;
  /** How long the server asks to be left alone. */
  waitSeconds?: number | undefined;
}

/** A fault as it was found on the wire, before it is put into words. */
export class CallFailure extends Error {
  readonly fault: ModelFault;
  readonly particulars: Particulars;

  constructor(fault: ModelFault, particulars: Particulars = {}) {
    super(fault);
    this.fault = fault;
    this.particulars = particulars;
  }
}

export const notAModelServer = (): CallFailure =>
  new CallFailure('rejected', { instead: 'did not answer as a model server of this kind does; check the address' });

const TOO_LONG =
  /prompt is too long|context[ _](size|length|window|limit)|maximum context|too many (input )?tokens|request_too_large/i;

/** In OpenAI's words, and in Claude's. */
const REPLY_LIMIT = /supports at most ([1-9]\d*)|max_tokens: \d+ > ([1-9]\d*), which is the maximum/;

/** The most tokens that a reply may have, if a server refused a request because it asked for more. */
export function replyLimitIn(error: unknown): number | undefined {
  const said = (error instanceof CallFailure && error.fault === 'rejected' && error.particulars.said) || '';
  const found = /max_(completion_)?tokens/.test(said) ? REPLY_LIMIT.exec(said) : null;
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
  const { said, type, code } = complaintIn(body);
  const status = httpStatus ?? STATUS_OF_TYPE[type] ?? (typeof code === 'number' ? code : undefined);
  const all = `${type} ${code} ${said}`;
  const waitSeconds = headers && waitAskedIn(headers);

  if (status !== undefined && status >= 300 && status < 400) {
    return new CallFailure('rejected', {
      instead: 'points to another address, and Hornbook follows no redirect; if you trust that address, enter it',
      said: headers?.get('location') ?? undefined,
    });
  }
  // This is where servers quote the key, and they have nothing else to say.
  if (status === 401) return new CallFailure('key');
  if (status === 403) return new CallFailure('key', { said });
  if (status === 429) return new CallFailure('rate-limit', { said, waitSeconds });
  if (status === 413 || TOO_LONG.test(all)) return new CallFailure('too-long', { said });
  if (/model_not_found/.test(all) || (status === 404 && /\bmodel\b/i.test(said)))
    return new CallFailure('no-such-model');
  if (status === 404 || status === 405) return notAModelServer();
  if (status === undefined) return new CallFailure('broken-stream', { said });
  if (status >= 500 || status === 408) return new CallFailure('overloaded', { said, waitSeconds });
  return new CallFailure('rejected', { said: said || `status ${status}` });
}

function complaintIn(body: unknown): { said: string; type: string; code?: unknown } {
  const json = typeof body === 'string' ? (tryParseJson(body) ?? body) : body;
  // A proxy's error page is not worth quoting.
  if (typeof json === 'string') return { said: json.trimStart().startsWith('<') ? '' : json, type: '' };
  const { error, message, detail, type, code } = Object(json);
  if (error) return complaintIn(error);
  const said = message ?? detail;
  return { said: typeof said === 'string' ? said : '', type: typeof type === 'string' ? type : '', code };
}

function waitAskedIn(headers: Headers): number | undefined {
  const asked = headers.get('retry-after');
  if (!asked) return undefined;
  const seconds = /^[\d.]+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}
