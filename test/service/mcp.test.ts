import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { FEES, folderWith } from '../cli/hornbook.ts';
import { ORDER_FACTS, ORDERS } from '../formats/version-2.ts';

async function connected(files, options = {}) {
  const { folder } = folderWith(files);
  const client = new Client({ name: 'test', version: '1' }, options);
  const args = [resolve('bin/hornbook.js'), 'mcp', ...Object.keys(files)];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder, stderr: 'ignore' }));
  onTestFinished(() => client.close());
  return { client, folder, call: (name, facts) => client.callTool({ name, arguments: facts }) };
}

test('each knowledge base is a tool that asks, decides, or names a refused fact', async () => {
  const { client, call } = await connected({ 'fees.rules': FEES, 'tax.rules': 'define tax = `net pay` / 5' });
  expect((await client.listTools()).tools).toMatchObject([
    { name: 'fees', inputSchema: { type: 'object', properties: { age: { type: 'integer', maximum: 130 } } } },
    { name: 'tax', inputSchema: { properties: { net_pay: { type: 'number' } } } },
  ]);
  expect((await call('fees', { age: 30 })).structuredContent).toMatchObject({ missing: ['member'] });
  const { content, structuredContent } = await call('fees', { age: 5 });
  expect(structuredContent).toMatchObject({
    values: { fee: 0 },
    reasons: [{ sources: [{ quote: 'Children go free.' }] }],
  });
  expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  expect((await call('tax', { net_pay: 10 })).structuredContent.values).toEqual({ tax: 2 });
  expect(await call('fees', { age: -1 })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('`age`') }],
  });
  expect((await call('tax', {})).structuredContent.questions).toMatchObject([
    { fact: 'net pay', parameter: 'net_pay' },
  ]);
  expect((await call('tax', { net_pay: 2 ** 60 })).isError).toBe(true);
  await expect(call('other', {})).rejects.toThrow('no tool called other');
});

test('a tool gives the results of items and what it assumed, and refuses facts that break a requirement', async () => {
  const { client, call } = await connected({ 'orders.rules': ORDERS });
  expect((await client.listTools()).tools[0].description).toContain('“An order has a box”');
  const { content } = await call('orders', { ...ORDER_FACTS[6], discount: { $unknown: true } });
  const { items, assumed, questions } = JSON.parse(content[0].text);
  expect(items.order.boxes[0].parts).toEqual([{ 'net price': 100 }, { 'net price': 11 }]);
  expect([assumed.at(-1), questions]).toMatchObject(['banned', [{ fact: 'discount' }]]);
  expect(await call('orders', { order: { boxes: [] } })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('“An order has a box”') }],
  });
});

test('the reply begins with the why, which stands in for the reasons that have no message', async () => {
  const chain = Array.from({ length: 30 }, (_, at) => `define v${at + 1} = v${at} + 1`).join('\n');
  const rules = `input age: number\ninput tip: number\noutput v30: number\noutput paid: number
age < 18 -> v0 = 0\n  because "Children start free."\n${chain}\ndefine paid = v30 + tip`;
  const { client, call } = await connected({ 'fees.rules': rules });
  expect((await client.listTools()).tools[0].description).toContain('`why.text`');
  const { content, structuredContent } = await call('fees', { age: 5, tip: 2 });
  expect(content[0].text).toMatch(/^\{"why":\{"text":"V30 is 30\./);
  expect(Object.keys(structuredContent.why)).toEqual(['text']);
  expect(structuredContent.reasons.length + structuredContent.reasonsLeftOut).toBe(32);
  expect(structuredContent.reasons.slice(8)).toMatchObject([{ message: 'Children start free.' }]);
  expect((await call('fees', { age: 5 })).structuredContent.why.text).toMatch(/^V30 = 30.*Ask the `questions`\.$/s);
  expect((await call('fees', {})).structuredContent.why.text).toBe('Nothing is settled yet. Ask the `questions`.');
});

test('the client hears of changed rules, and gets their answers', async () => {
  const { client, folder, call } = await connected({ 'fees.rules': FEES });
  const told = new Promise((hear) => client.setNotificationHandler('notifications/tools/list_changed', hear));
  writeFileSync(join(folder, 'fees.rules'), FEES.replace('fee = 0', 'fee = 1'));
  await told;
  expect((await call('fees', { age: 5 })).structuredContent.values).toEqual({ fee: 1 });
});

test('calls that are piped in are answered before it ends', () => {
  const clientInfo = { name: 'test', version: '1' };
  const input = [
    { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { id: 2, method: 'tools/call', params: { name: 'fees', arguments: { age: 5 } } },
  ].map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const { status, stdout } = folderWith({ 'fees.rules': FEES }).hornbook('mcp fees.rules', input.join(''));
  expect([status, JSON.parse(stdout.split('\n')[1]).result.structuredContent.values]).toEqual([0, { fee: 0 }]);
});

test('a client of the 2026 revision, which has no handshake, is served too', async () => {
  const { client, call } = await connected(
    { 'fees.rules': FEES },
    { versionNegotiation: { mode: { pin: '2026-07-28' } } },
  );
  expect((await client.listTools()).tools).toMatchObject([{ name: 'fees' }]);
  expect((await call('fees', { age: 5 })).structuredContent.values).toEqual({ fee: 0 });
});
