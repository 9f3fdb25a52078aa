/** Small pieces of English that messages are built from. */

/** `a`, `a and b`, `a, b and c`. */
export function listed(items: readonly string[], word = 'and'): string {
  return items.length < 2 ? items.join('') : `${inARow(items.slice(0, -1))} ${word} ${items.at(-1)}`;
}

/** `a, b and 5 more`, where `count` is 2. It never says "1 more", since naming that item is as short. */
export function firstFew(items: readonly string[], count: number, word = 'and'): string {
  const rest = items.length - count;
  return listed(rest > 1 ? [...items.slice(0, count), `${rest} more`] : items, word);
}

/** `1, 2, 3`, but `1,000; 2,000`, since commas between such numbers would hide where each ends. */
export const inARow = (items: readonly string[]): string =>
  items.join(items.some((item) => /^(-?[A-Z]{3} )?[^\s(“"`]*\d,\d/.test(item)) ? '; ' : ', ');

/** In backticks, which is how a message shows a name. */
export const ticked = (name: string): string => `\`${name}\``;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const capitalised = (text: string): string => text.replace(/^\p{Ll}/u, (first) => first.toUpperCase());
