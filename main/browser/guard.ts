import { timingSafeEqual } from 'node:crypto';
import { parse, serialize } from 'hono/utils/cookie';
import { errorReply } from '../backend/backend.ts';

type Handler = (request: Request) => Promise<Response>;

const NO_TOKEN =
  'This page does not belong to the studio that is running now. ' +
  'Open the full address that Hornbook printed when it started.';

/** Lets in only the page that was opened with this launch's address. */
export function guarded(handle: Handler, port: number, token: string): Handler {
  // Browsers share cookies between ports, so each studio names its own.
  const cookieName = `hornbook-${port}`;
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);

  return async (request) => {
    const { headers } = request;
    // Any other name is a site that has pointed its own domain at this computer.
    const host = headers.get('host') ?? '';
    if (!hosts.includes(host)) return errorReply(403, 'The studio answers only at its own address.');

    // A page on another local port counts as the same site, and its requests would carry the cookie.
    const origin = headers.get('origin');
    if (origin !== null && origin !== `http://${host}`) {
      return errorReply(403, 'The studio answers only its own page.');
    }

    const inAddress = matches(new URL(request.url).searchParams.get('token'), token);
    if (!inAddress && !matches(parse(headers.get('cookie') ?? '')[cookieName], token)) {
      const forPerson = headers.get('accept')?.includes('text/html');
      return forPerson ? new Response(NO_TOKEN, { status: 401 }) : errorReply(401, NO_TOKEN);
    }

    const response = await handle(request);
    if (inAddress) {
      const cookie = serialize(cookieName, token, { httpOnly: true, sameSite: 'Strict', path: '/' });
      response.headers.append('set-cookie', cookie);
    }
    return response;
  };
}

function matches(given: string | null | undefined, token: string): boolean {
  const [a, b] = [Buffer.from(given ?? ''), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}
