const ROMAN_DIGITS = 'm cm d cd c xc l xl x ix v iv i'.split(' ');
const ROMAN_VALUES = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];

const UNITS = 'One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve'.split(' ');
const ORDINALS = 'First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth'.split(' ');

function roman(count: number): string {
  let left = count;
  return ROMAN_DIGITS.map((digits, at) => {
    const value = ROMAN_VALUES[at] as number;
    const times = Math.floor(left / value);
    left %= value;
    return digits.repeat(times);
  }).join('');
}

/** After z Word counts aa, bb, cc. */
const letters = (count: number): string => String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));

/** The count as Word shows it, or undefined for a format that is not known here. */
export function formatCount(count: number, format: string): string | undefined {
  if (format === 'none' || format === 'bullet') return '';
  if (format === 'decimalZero') return String(count).padStart(2, '0');
  if (format === 'decimal' || !(count >= 1 && count < 4000)) return String(count);
  switch (format) {
    case 'lowerLetter':
      return letters(count);
    case 'upperLetter':
      return letters(count).toUpperCase();
    case 'lowerRoman':
      return roman(count);
    case 'upperRoman':
      return roman(count).toUpperCase();
    case 'ordinal':
      return count + ((Math.floor(count / 10) % 10 !== 1 && ['', 'st', 'nd', 'rd'][count % 10]) || 'th');
    case 'cardinalText':
      return UNITS[count - 1];
    case 'ordinalText':
      return ORDINALS[count - 1];
    default:
      return undefined;
  }
}
