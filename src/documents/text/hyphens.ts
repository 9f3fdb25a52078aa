/** Joins a line to the one that it was wrapped onto. */
export type JoinLines = (before: string, after: string) => string;

const KEEPS_HYPHEN_AFTER =
  /^(self|non|full|half|third|well|ex|co|long|short|high|low|one|two|three|four|five|(twen|thir|for|fif|six|seven|eigh|nine)ty)$/;
const KEEPS_HYPHEN_BEFORE = /^(time|term|based|related|free|employed|party|year|month|week|day|owned|up)$/;

/** Each means one thing with its hyphen, and another without. */
const TWO_MEANINGS =
  /^(re-(sign|cover|leas(e|ing)|sent$|serv(e|ing)|form|count|creat|collect|sort|mark|press|treat|solv|strain)|un-ioni[sz]ed)/;

/**
 * Makes a joiner that keeps or drops a hyphen at a line's end by how the document spells the word elsewhere. Where that
 * does not settle the meaning, the hyphen stays and the word is added to `ambiguous`.
 */
export function lineJoiner(texts: readonly string[], ambiguous = new Set<string>()): JoinLines {
  const known = new Set<string>();
  for (const [at, text] of texts.entries()) {
    const words = text.toLowerCase().match(/\p{L}+(?:[-‐]\p{L}+)*/gu) ?? [];
    // The halves of a broken word are no evidence of words.
    if (/[-‐\u00ad]$/.test(text) || /^[-‐\u00ad]$/.test(texts[at + 1] ?? '')) words.pop();
    if (/[-‐\u00ad]$/.test(texts[at - 1] ?? '')) words.shift();
    for (const word of words) known.add(word.replaceAll('‐', '-'));
  }
  return (before, after) => {
    const end = before.slice(-60);
    if (end.endsWith('\u00ad')) return before.slice(0, -1) + after;
    if (/~~$/.test(end) && after.startsWith('~~')) return `${before.slice(0, -2)} ${after.slice(2)}`;
    // "pre- and post-tax" keeps its space.
    if (!/\S[-‐–/]$/.test(end) || /^(and|or)\b/.test(after)) return `${before} ${after}`;
    const head = /([\p{L}-]+)[-‐]$/u.exec(end)?.[1]?.toLowerCase();
    const tail = /^\p{L}+/u.exec(after)?.[0].toLowerCase();
    if (!head || !tail) return before + after;
    const whole = `${head}-${tail}`;
    const isAmbiguous = TWO_MEANINGS.test(whole) && known.has(whole) === known.has(head + tail);
    if (isAmbiguous) ambiguous.add(whole);
    if (isAmbiguous || known.has(whole)) return before + after;
    const isCompound =
      !/^\p{Ll}/u.test(after) ||
      head.includes('-') ||
      KEEPS_HYPHEN_AFTER.test(head) ||
      KEEPS_HYPHEN_BEFORE.test(tail) ||
      (head.length > 2 && known.has(head) && known.has(tail));
    return known.has(head + tail) || !isCompound ? before.slice(0, -1) + after : before + after;
  };
}
