/** What a cell's number format makes of its number. A mask, such as `00000-0000`, has a zero for each digit. */
type NumberStyle = 'number' | 'date' | 'time' | { mask: string };

/** The symbols of a format that shape the number, without its literal text, colours and conditions. */
export const formatSymbols = (format: string): string =>
  format.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general/gi, '');

export function numberStyleOf(format: string | undefined): NumberStyle {
  if (format === undefined) return 'number';
  const mask = format.replace(/;.*|[\\"]/g, '');
  if (/^0([- ]?0)+$/.test(mask)) return { mask };
  const symbols = formatSymbols(format);
  return /[dy]|mmm/i.test(symbols) ? 'date' : /[hs]|\[m/i.test(symbols) ? 'time' : 'number';
}

/** Digits beyond the mask's own stand at its front, as a spreadsheet shows them. */
export function masked(number: number, mask: string): string {
  const digits = [...String(number)];
  const filled = [...mask].reverse().map((mark) => (mark === '0' ? (digits.pop() ?? '0') : mark));
  return digits.join('') + filled.reverse().join('');
}

/** A spreadsheet stores 17 digits and shows 15. The last two are noise from binary arithmetic, with or without a formula. */
export const toShownDigits = (number: number): number =>
  Number.isInteger(number) && Math.abs(number) < 1e15 ? number : Number(number.toPrecision(15));
