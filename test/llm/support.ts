import { afterEach, beforeEach, onTestFinished, vi } from 'vitest';
import { openModel } from '../../src/llm/client.ts';
import type { Connection } from '../../src/llm/connection.ts';
import type { ModelRequest } from '../../src/llm/model.ts';
import { ModelError } from '../../src/llm/model-error.ts';
import { destinationAt, type Provider } from '../../src/llm/providers.ts';
import { wireServer } from './wire-server.ts';

export const KEY = 'sk-test-4f9a1c7e0b2d8365a9c1';

export const REQUEST: ModelRequest = {
  instructions: 'Draft rules.',
  turns: [{ role: 'user', text: 'Adults pay 500.' }],
  format: { name: 'rules', schema: { type: 'object', properties: {}, required: [], additionalProperties: false } },
  maxTokens: 1000,
};

/** No test may see this computer's own keys or addresses. */
export function withoutModelVariables(): void {
  beforeEach(() => {
    for (const name of Object.keys(process.env)) if (/^(ANTHROPIC|OPENAI)_/i.test(name)) vi.stubEnv(name, undefined);
  });
  afterEach(() => void vi.unstubAllEnvs());
}

export async function serverForTest(options?: Parameters<typeof wireServer>[0]) {
  const server = await wireServer(options);
  onTestFinished(server.close);
  return server;
}

export async function connected(provider: Provider, settings: Partial<Connection> = {}, models?: string[]) {
  const server = await serverForTest({ models });
  const connection = { ...destinationAt(provider, server.url), key: KEY, ...settings };
  return { server, connection, model: openModel(connection, 'wire-model') };
}

export async function faultOf(call: Promise<unknown>): Promise<ModelError> {
  const outcome = await call.catch((error) => error);
  if (outcome instanceof ModelError) return outcome;
  throw new Error('The call did not end in a ModelError.', { cause: outcome });
}
