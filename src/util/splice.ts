/** A text to put in place of a range of another. */
export interface Splice {
  from: number;
  to: number;
  text: string;
}

/** Makes all these changes at once. Their offsets are into the text as it is given, and may come in any order. */
export function spliced(text: string, splices: Iterable<Splice>): string {
  let [changed, done] = ['', 0];
  for (const splice of [...splices].sort((a, b) => a.from - b.from || a.to - b.to)) {
    changed += text.slice(done, splice.from) + splice.text;
    done = Math.max(done, splice.to);
  }
  return changed + text.slice(done);
}
