import type { SystemProxy } from '../../../src/llm/proxy.ts';
import type { ApiRoute, Replies, Requests } from '../../protocol/api.ts';
import type { KeyStore } from '../models/api-keys.ts';

/** The system's own dialogs. Each gives a path, or nothing when cancelled. */
export interface Dialogs {
  chooseProject(kind: 'folder' | 'file', startIn: string): Promise<string | undefined>;
  chooseExport(suggested: string): Promise<string | undefined>;
}

/** What the backend runs in, and what that provides. */
export type Host =
  { kind: 'browser' } | { kind: 'desktop'; dialogs: Dialogs; keyStore?: KeyStore; systemProxy?: SystemProxy };

/** A function for each route. Where the reply is always null, the function returns nothing. */
export type Handlers<Routes extends ApiRoute = ApiRoute> = {
  [R in Routes]: (request: Requests[R]) => Replies[R] extends null ? Promise<void> : Promise<Replies[R]>;
};
