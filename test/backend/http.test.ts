import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serveInBrowser } from '../../main/browser/server.ts';
import { testBackend } from './backend.ts';

describe('the handler', () => {
  test('serves the page under a policy that allows only its own scripts', async () => {
    const { get } = testBackend();
    const page = await get('/');
    expect(await page.text()).toBe('<p>page');
    expect(page.headers.get('content-security-policy')).toContain("default-src 'none'; script-src 'self';");
    expect((await get('/assets/a.js')).headers.get('content-type')).toContain('text/javascript');
  });

  test.each(['/../private.txt', '/..%2fprivate.txt', '/..%5cprivate.txt', '/%00', '/assets', '/api/start'])(
    'has nothing at %s',
    async (path) => expect((await testBackend().get(path)).status).toBe(404),
  );

  test.each([
    ['constructor', '{}', 404, 'no action called'],
    ['save', '{', 400, 'not JSON'],
    ['saveSettings', '{"theme": "pink"}', 400, 'check theme'],
  ])('refuses %s with %s in words', async (route, body, status, words) => {
    const response = await testBackend().post(route, body);
    expect([response.status, await response.json()]).toEqual([status, { error: expect.stringContaining(words) }]);
  });
});

describe('the browser host', () => {
  async function serving() {
    const { backend } = testBackend();
    const host = await serveInBrowser(backend, 0);
    onTestFinished(host.close);
    const url = new URL(host.url);
    const setCookie = (await fetch(url)).headers.get('set-cookie') ?? '';

    // Not fetch, which will not send a Host header of our choosing.
    async function statusWith(headers: Record<string, string>) {
      const sent = request(`${url.origin}/api/closeProject`, { method: 'POST', headers }).end('{}');
      const [response] = (await once(sent, 'response')) as [IncomingMessage];
      return response.resume().statusCode;
    }
    return { backend, url, setCookie, cookie: setCookie.split(';')[0] ?? '', statusWith };
  }

  test('listens on loopback, and turns the token into a cookie that scripts cannot read', async () => {
    const { url, setCookie, cookie, statusWith } = await serving();
    expect(url.hostname).toBe('127.0.0.1');
    expect(setCookie).toMatch(/HttpOnly; SameSite=Strict/);
    expect(await statusWith({ cookie, origin: url.origin })).toBe(200);
  });

  test('refuses a missing token, and the token of another launch', async () => {
    const [{ url, statusWith }, other] = [await serving(), await serving()];
    expect(await statusWith({})).toBe(401);
    expect(await statusWith({ cookie: `hornbook-${url.port}=${other.url.searchParams.get('token')}` })).toBe(401);
    expect((await fetch(url.origin)).status).toBe(401);
    expect((await fetch(`${url.origin}/?token=`)).status).toBe(401);
  });

  test('refuses a foreign Host or Origin even with the token', async () => {
    const { url, cookie, statusWith } = await serving();
    expect(await statusWith({ cookie, host: `studio.invalid:${url.port}` })).toBe(403);
    for (const origin of ['https://studio.invalid', 'http://127.0.0.1:1', 'null']) {
      expect(await statusWith({ cookie, origin })).toBe(403);
    }
  });

  test('names a port that is busy or impossible', async () => {
    const { backend, url } = await serving();
    await expect(serveInBrowser(backend, Number(url.port))).rejects.toThrow(`port ${url.port} is already in use`);
    await expect(serveInBrowser(backend, 70_000)).rejects.toThrow('from 0 to 65535');
  });
});
