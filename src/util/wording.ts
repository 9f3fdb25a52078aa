/** Small pieces of English that messages are built from. */

/** `a`, `a and b`, `a, b and c`. */
export function listed(items: readonly string[], word = 'and'): string {
  return items.length < 2 ? items.join('') : `${inARow(items.slice(0, -1))} ${word} ${items.at(-1)}`;
}

/** The items to show of a list that is cut short after `most`. It never hides just one or two, which are as quickly read. */
export const fewOf = <Item>(items: readonly Item[], most: number): Item[] =>
  items.slice(0, items.length > most + 2 ? most : undefined);

/** `a, b and 5 more`, where `most` is 2. Put the items that matter first. */
export function firstFew(items: readonly string[], most: number, word = 'and'): string {
  const few = fewOf(items, most);
  const rest = items.length - few.length;
  return listed(rest > 0 ? [...few, `${rest} more`] : few, word);
}

/** `1, 2, 3`, but `1,000; 2,000`, since commas between such numbers would hide where each ends. */
export const inARow = (items: readonly string[]): string =>
  items.join(items.some((item) => /^(-?[A-Z]{3} )?[^\s(“"`]*\d,\d/.test(item)) ? '; ' : ', ');

/** In backticks, which is how a message shows a name. */
export const ticked = (name: string): string => `\`${name}\``;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const capitalised = (text: string): string => text.replace(/^\p{Ll}/u, (first) => first.toUpperCase());
