import { describe, expect, test, vi } from 'vitest';
import { openModel } from '../../src/llm/client.ts';
import { destinationAt, PROVIDER_NAMES } from '../../src/llm/providers.ts';
import { proxyServer } from './proxy-server.ts';
import { faultOf, KEY, REQUEST, serverForTest, withoutModelVariables } from './support.ts';

withoutModelVariables();

describe.each(PROVIDER_NAMES)('%s', (provider) => {
  async function setUp(options = {}) {
    const [server, proxy] = [await serverForTest(), await proxyServer(options)];
    const plain = proxy.remote(server.url);
    const ask = (address, systemProxy?) =>
      openModel({ ...destinationAt(provider, address), key: KEY, systemProxy }, 'wire-model').complete(REQUEST);
    return { server, proxy, ask, plain, secure: plain.replace('http', 'https') };
  }

  test.each([
    ['HTTP_PROXY', 'http://'],
    ['http_proxy', ''],
  ])('a request goes through %s, written with the scheme %j', async (name, scheme) => {
    const { proxy, ask, plain } = await setUp();
    vi.stubEnv(name, scheme + proxy.host);
    expect((await ask(plain)).text).toBe('{"ok": true}');
    expect(proxy.asked).toEqual([expect.stringContaining(`POST ${plain}/v1/`)]);
  });

  test('an encrypted request asks HTTPS_PROXY for a tunnel, and a refusal is laid at the proxy', async () => {
    const { proxy, ask, plain, secure } = await setUp();
    vi.stubEnv('HTTPS_PROXY', `http://${proxy.host}`);
    expect((await faultOf(ask(secure))).message).toContain(`the proxy at ${proxy.host} refused with status 403`);
    await ask(plain);
    expect(proxy.asked).toEqual([`CONNECT ${new URL(secure).host}`]);
  });

  test('a model on this computer, or in NO_PROXY, is reached without the proxy', async () => {
    const { server, proxy, ask, plain } = await setUp();
    vi.stubEnv('HTTP_PROXY', `http://${proxy.host}`);
    await ask(server.url);
    await ask(server.url.replace('127.0.0.1', 'localhost'));
    vi.stubEnv('NO_PROXY', 'other.test, .example.test');
    await ask(plain);
    expect([server.requests.length, proxy.asked]).toEqual([3, []]);
  });

  test('the system’s proxy is asked for only where no variable names one, and never for this computer', async () => {
    const { server, proxy, ask, plain } = await setUp();
    const system = vi.fn(async () => `http://${proxy.host}`);
    await ask(server.url, system);
    await ask(plain, system);
    vi.stubEnv('HTTP_PROXY', proxy.host);
    await ask(plain, system);
    expect([system.mock.calls.length, proxy.asked.length]).toEqual([1, 2]);
  });

  test('a proxy’s password is sent to it alone, and is in no message', async () => {
    const { server, proxy, ask, plain, secure } = await setUp({ password: 'open@sesame' });
    vi.stubEnv('HTTP_PROXY', `http://me:wrong-secret@${proxy.host}`);
    for (const address of [plain, secure])
      expect((await faultOf(ask(address))).message).toMatch(/^(?!.*secret).*wants a name and password/);
    vi.stubEnv('HTTP_PROXY', `ftp://me:wrong-secret@${proxy.host}`);
    expect((await faultOf(ask(plain))).message).toMatch(/^(?!.*secret).*the proxy’s address cannot be used/);
    vi.stubEnv('HTTP_PROXY', `http://me:open%40sesame@${proxy.host}`);
    await ask(plain);
    await ask(server.url);
    expect(server.requests[1].headers['proxy-authorization']).toBeUndefined();
  });

  test('a proxy that is down is named, and is not gone round', async () => {
    const { server, proxy, ask, plain, secure } = await setUp();
    vi.stubEnv('HTTP_PROXY', `http://${proxy.host}`);
    proxy.close();
    for (const address of [plain, secure])
      expect((await faultOf(ask(address))).message).toContain(`the proxy at ${proxy.host}`);
    expect(server.requests).toEqual([]);
  });
});
