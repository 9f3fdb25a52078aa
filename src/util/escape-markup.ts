/** Escapes text for an element or attribute of HTML or XML. Characters that XML cannot hold at all are replaced. */
export const escapeMarkup = (text: string): string =>
  text
    .replace(/[&<>"'\n\t]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');
