import type { Command } from 'commander';
import { HornbookError } from '../../kb/errors.ts';
import type { ChosenModel } from '../../llm/connection.ts';
import { addressInEnvironment, addressNamedInEnvironment, keyInEnvironment } from '../../llm/environment.ts';
import type { Model } from '../../llm/model.ts';
import {
  DEFAULT_CLAUDE,
  describeDestination,
  destinationAt,
  isUnencrypted,
  PROVIDERS,
  type Provider,
  serverName,
} from '../../llm/providers.ts';
import { note } from './output.ts';

export interface ModelOptions {
  provider?: Provider | undefined;
  model?: string | undefined;
  baseUrl?: string | undefined;
  context?: number | undefined;
  timeout?: number | undefined;
}

const NO_KEY = 'there is no key for Claude; set ANTHROPIC_API_KEY, or use a server of your own with --provider openai';

const BY_CHAT = ', or take the prompt to any chat window with --print-prompt and bring the answer back with --reply';

const NO_ADDRESS =
  "give the server's address with --base-url, such as http://127.0.0.1:8080 for llama.cpp " +
  'or http://127.0.0.1:11434 for Ollama';

/** Whether the user named a model, as against leaving `--provider` at its default. */
export const namesModel = (command: Command): boolean =>
  ['provider', 'model', 'baseUrl'].some((option) => command.getOptionValueSource(option) === 'cli');

/** Sends no text. `destination` says where text will go, in words for the user. */
export async function connectModel(
  options: ModelOptions,
  otherwise = BY_CHAT,
): Promise<{ model: Model; chosen: ChosenModel; destination: string }> {
  const { provider = 'anthropic' } = options;
  const isClaude = provider === 'anthropic';
  const key = keyInEnvironment(provider);
  if (isClaude && !key) throw new HornbookError(NO_KEY + otherwise);
  // Whoever asks for a server of their own must not reach a hosted one by default.
  const address = options.baseUrl ?? addressInEnvironment(provider) ?? (isClaude && PROVIDERS.anthropic.ownAddress);
  if (address === false) throw new HornbookError(NO_ADDRESS);

  const destination = destinationAt(provider, address);
  // The variable often holds the key of a hosted account, which must not be sent unencrypted to some other server by
  // accident.
  const isWithheld = key && isUnencrypted(destination) && destination.address !== addressNamedInEnvironment(provider);
  if (isWithheld) {
    const { keyVariable, addressVariable } = PROVIDERS[provider];
    const reason = `${keyVariable} is not sent over an unencrypted connection; if it is meant for this server, give the address in ${addressVariable}`;
    if (isClaude) throw new HornbookError(reason);
    note(`note: ${reason}`);
  }
  const connection = { ...destination, key: isWithheld ? undefined : key, silenceSeconds: options.timeout };
  const { listModels, openModel } = await import('../../llm/client.ts');
  const name =
    options.model || (isClaude ? DEFAULT_CLAUDE : onlyOne(await listModels(connection), serverName(connection)));
  const { context } = options;
  return {
    model: openModel(connection, name, context),
    chosen: { connection, name, context },
    destination: describeDestination(connection),
  };
}

function onlyOne(models: { id: string }[], server: string): string {
  const [first, ...others] = models;
  if (!first) throw new HornbookError(`${server} lists no model; load one there, or name it with --model`);
  if (others.length === 0) return first.id;
  throw new HornbookError(
    `${server} has several models; choose one with --model: ${models.map(({ id }) => id).join(', ')}`,
  );
}
