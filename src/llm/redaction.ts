// Keeps an API key out of any text that is shown or stored.
const KEY_MARK = '[key]';

const FRAGMENT = 8;

/** Anything shorter is a placeholder such as "ollama", which a reply may contain by chance. */
export const isSecret = (key: string | undefined): key is string => key !== undefined && key.length >= 16;

/** Replaces only the exact key, and leaves the rest of the text as it is. */
export const withoutKey = (text: string, key: string | undefined): string =>
  isSecret(key) ? text.replaceAll(key, KEY_MARK) : text;

/** For a server's error message, which may quote the key escaped, shortened or partly masked. */
export function withoutTraceOfKey(text: string, key: string | undefined): string {
  if (!key) return text;
  const size = Math.min(FRAGMENT, key.length);
  const fragments = Array.from({ length: key.length - size + 1 }, (_, at) => key.slice(at, at + size));
  return text.replace(/\S+/g, (word) => (fragments.some((fragment) => word.includes(fragment)) ? KEY_MARK : word));
}
