/** Ctrl or Cmd with a letter. On a layout without Latin letters, the key is known only by its position. */
export function isShortcut(event: KeyboardEvent, letter: string): boolean {
  const isKey = /^[a-z]$/i.test(event.key)
    ? event.key.toLowerCase() === letter
    : event.code === `Key${letter.toUpperCase()}`;
  return isKey && (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
}
