import { counted } from '../util/wording.ts';
import type { CallFailure } from './failure.ts';
import type { ModelFault } from './model-error.ts';
import { type ModelDestination, serverName } from './providers.ts';
import { withoutKey, withoutTraceOfKey } from './redaction.ts';

interface CallContext extends ModelDestination {
  key?: string | undefined;
  model?: string | undefined;
  silenceSeconds: number;
}

const LONGEST_QUOTE = 300;

/** One line that says what went wrong and what to do. */
export function describeFailure({ fault, details }: CallFailure, context: CallContext): string {
  const { serverMessage, explanation, waitSeconds } = details;
  const words = explanation ? `${serverName(context)} ${explanation}` : defaultExplanation(fault, context, waitSeconds);
  // Shorten after redacting, so that no part of a key is left.
  const quote = withoutTraceOfKey((serverMessage ?? '').replace(/[\s\p{Cc}]+/gu, ' ').trim(), context.key);
  if (!quote) return words;
  return `${words} (it said: ${quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE)}…` : quote})`;
}

function defaultExplanation(fault: ModelFault, context: CallContext, waitSeconds: number | undefined): string {
  const server = serverName(context);
  const isClaude = context.provider === 'anthropic';
  const wait = waitSeconds ? duration(waitSeconds) : 'a minute';
  switch (fault) {
    case 'key':
      return context.key
        ? `${server} did not accept the key; check that it is complete and still valid, or enter a new one`
        : `${server} needs a key, and none was given; enter one`;
    case 'rate-limit':
      return `${server} says that your rate or spending limit is reached; wait ${wait}, then try again`;
    case 'overloaded':
      return `${server} is overloaded or out of order; wait ${wait}, then try again`;
    case 'refusal':
      return 'the model declined to answer; leave out the passage that it may object to, or choose another model';
    case 'truncated':
      return 'the reply reached its length limit before it was finished; ask for less at a time';
    case 'too-long':
      return isClaude
        ? 'the text is too long for the model; send less at a time'
        : `the text is too long for ${server}; give the server a larger context, or lower the context size in Hornbook to match it`;
    case 'malformed':
      return 'the reply was not in the form that was asked for; try again, or choose a more capable model';
    case 'broken-stream':
      return `the connection to ${server} broke before the reply was finished; try again`;
    case 'timeout':
      return `${server} said nothing for ${duration(context.silenceSeconds)}; check that it is working, then try again`;
    case 'unreachable':
      return `${server} could not be reached; check the address, and ${isClaude ? 'your network' : 'that the server is running'}`;
    case 'no-such-model':
      return `${server} has no model called \`${withoutKey(context.model ?? '', context.key)}\`; choose one from its list`;
    case 'rejected':
      return `${server} turned the request down; check the account and the model's settings`;
    case 'cancelled':
      return 'the request was cancelled';
  }
}

function duration(seconds: number): string {
  if (seconds < 120) return counted(Math.ceil(seconds), 'second');
  return seconds < 7200 ? counted(Math.ceil(seconds / 60), 'minute') : counted(Math.ceil(seconds / 3600), 'hour');
}
