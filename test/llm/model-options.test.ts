import { Command } from 'commander';
import { expect, test, vi } from 'vitest';
import { modelOptions } from '../../src/cli/options.ts';
import { connectModel } from '../../src/cli/support/connect-model.ts';
import { proxyServer } from './proxy-server.ts';
import { KEY, REQUEST, serverForTest, withoutModelVariables } from './support.ts';

withoutModelVariables();

async function connect(...args: string[]) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  return connectModel(modelOptions(command).parse(args, { from: 'user' }).opts());
}

test('Claude is the default, with its key and address from the environment', async () => {
  const server = await serverForTest();
  vi.stubEnv('ANTHROPIC_API_KEY', KEY);
  vi.stubEnv('ANTHROPIC_BASE_URL', server.url);
  const { model, destination } = await connect();
  expect(destination).toBe(`Claude at ${new URL(server.url).host}, on this computer`);
  await model.complete(REQUEST);
  expect(server.requests).toMatchObject([{ key: KEY, body: { model: 'claude-sonnet-5-6' } }]);
});

test('without a key, the three ways are named', async () => {
  await expect(connect()).rejects.toThrow(/ANTHROPIC_API_KEY.*--provider openai.*--print-prompt.*--reply/);
});

test("a server's only model is used, and it is not sent Claude's key", async () => {
  const server = await serverForTest({ models: ['small'] });
  vi.stubEnv('ANTHROPIC_API_KEY', KEY);
  const { model } = await connect('--provider', 'openai', '--base-url', server.url, '--context', '8192');
  expect(model).toMatchObject({ name: 'small', contextTokens: 8192 });
  expect(server.listings).toMatchObject([{ key: undefined }]);
});

test('a key crosses the network unencrypted only to the address in its own variable', async () => {
  const server = await serverForTest();
  const remote = (await proxyServer()).remote(server.url);
  vi.stubEnv('ANTHROPIC_API_KEY', KEY);
  await expect(connect('--base-url', remote)).rejects.toThrow('give the address in ANTHROPIC_BASE_URL');
  vi.stubEnv('OPENAI_API_KEY', KEY);
  await connect('--provider', 'openai', '--base-url', remote);
  await connect('--provider', 'openai', '--base-url', server.url);
  vi.stubEnv('OPENAI_BASE_URL', remote);
  await connect('--provider', 'openai');
  expect(server.listings.map(({ key }) => key)).toEqual([undefined, KEY, KEY]);
});

test('several models are listed, and a server must be named', async () => {
  const server = await serverForTest({ models: ['small', 'large'] });
  await expect(connect('--provider', 'openai', '--base-url', server.url)).rejects.toThrow('--model: small, large');
  await expect(connect('--provider', 'openai')).rejects.toThrow('--base-url');
});

test.each(['--context 16k', '--context 10', '--timeout 0', '--provider other'])('%s is refused', async (args) => {
  await expect(connect(...args.split(' '))).rejects.toThrow('is invalid');
});
