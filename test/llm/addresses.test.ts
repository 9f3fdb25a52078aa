// Only spelling: nothing here makes a connection.
import { expect, test } from 'vitest';
import { describeDestination, destinationAt } from '../../src/llm/providers.ts';

test.each([
  ['openai', 'localhost:11434', 'http://localhost:11434/v1'],
  ['openai', ' http://127.0.0.1:8080/v1/ ', 'http://127.0.0.1:8080/v1'],
  ['openai', 'http://127.0.0.1:8080/v1/chat/completions', 'http://127.0.0.1:8080/v1'],
  ['openai', 'Models.invalid/team', 'https://models.invalid/team/v1'],
  ['openai', 'https://models.invalid/v1beta/openai/', 'https://models.invalid/v1beta/openai'],
  ['openai', 'https://our-resource.openai.azure.com/', 'https://our-resource.openai.azure.com/openai/v1'],
  ['openai', 'our-resource.services.ai.azure.com/openai/v1/', 'https://our-resource.services.ai.azure.com/openai/v1'],
  ['anthropic', 'https://gateway.invalid/v1/', 'https://gateway.invalid'],
] as const)('for %s, %j is %s', (provider, typed, address) => {
  expect(destinationAt(provider, typed).address).toBe(address);
  expect(destinationAt(provider, address).address).toBe(address);
});

test.each(['', 'sk-secret', 'ftp://secret.invalid', 'https://me:secret@a.invalid', 'https://a.invalid/?key=secret'])(
  '%j is refused without being repeated',
  (typed) => expect(() => destinationAt('openai', typed)).toThrow(/^(?!.*secret).*address/),
);

test.each([
  'https://our-resource.openai.azure.com/openai/deployments/gpt-4o/chat/completions?api-version=2024-10-21',
  'https://our-resource.openai.azure.com/openai/deployments/gpt-4o',
  'https://our-resource.cognitiveservices.azure.com/openai/responses?api-version=2025-04-01-preview',
])('%s is refused, with the address that Azure does take', (typed) => {
  expect(() => destinationAt('openai', typed)).toThrow(/\/openai\/v1, and give the deployment’s name as the model/);
});

test.each([
  ['anthropic', 'https://gateway.invalid', 'Claude at gateway.invalid'],
  ['openai', '127.0.0.1:8080', 'the server at 127.0.0.1:8080, on this computer'],
  ['openai', 'https://127.0.0.1.invalid', 'the server at 127.0.0.1.invalid'],
  ['openai', 'gpu.invalid:8080', 'the server at gpu.invalid:8080, over an unencrypted connection'],
] as const)('%s at %s is "%s"', (provider, typed, words) => {
  expect(describeDestination(destinationAt(provider, typed))).toBe(words);
});
