import { diffLines } from 'diff';

interface TextChange {
  from: number;
  to: number;
  text: string;
}

/** Past this many changes, the whole text is replaced, which is quicker but may move the caret. */
const MOST_CHANGES = 500;

const isLowSurrogate = (text: string, at: number): boolean => (text.charCodeAt(at) & 0xfc00) === 0xdc00;

function smallestChange(before: string, after: string, offset: number): TextChange {
  const shared = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shared && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  if (head > 0 && isLowSurrogate(before, head)) head--;
  while (head + tail < shared && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  if (tail > 0 && isLowSurrogate(before, before.length - tail)) tail--;
  return { from: offset + head, to: offset + before.length - tail, text: after.slice(head, after.length - tail) };
}

/** For a change that adds or removes lines, perhaps both above and below the caret. */
function byLines(before: string, after: string): TextChange[] | undefined {
  const parts = diffLines(before, after, { maxEditLength: MOST_CHANGES });
  if (!parts) return undefined;
  const changes: TextChange[] = [];
  let offset = 0;
  for (const { value, added, removed } of parts) {
    if (added || removed) {
      const change = (changes.at(-1)?.to === offset && changes.pop()) || { from: offset, to: offset, text: '' };
      changes.push(added ? { ...change, text: change.text + value } : { ...change, to: offset + value.length });
    }
    if (!added) offset += value.length;
  }
  return changes.map(({ from, to, text }) => smallestChange(before.slice(from, to), text, from));
}

/** Small changes that turn one text into another, so that the caret, folds and marks stay where they are. */
export function changesBetween(before: string, after: string): TextChange[] {
  if (before === after) return [];
  const whole = smallestChange(before, after, 0);
  const [oldLines, newLines] = [before.slice(whole.from, whole.to).split('\n'), whole.text.split('\n')];
  if (oldLines.length !== newLines.length) return byLines(before, after) ?? [whole];
  const changes: TextChange[] = [];
  let offset = whole.from;
  for (const [at, line] of oldLines.entries()) {
    if (line !== newLines[at]) changes.push(smallestChange(line, newLines[at] ?? '', offset));
    if (changes.length > MOST_CHANGES) return [whole];
    offset += line.length + 1;
  }
  return changes;
}
