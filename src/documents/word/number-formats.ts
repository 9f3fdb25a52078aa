const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

const UNITS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(' ');

function roman(count: number): string {
  let left = count;
  return ROMAN.map(([digits, worth]) => {
    const times = Math.floor(left / worth);
    left %= worth;
    return digits.repeat(times);
  }).join('');
}

/** After z Word counts aa, bb, cc. */
const letters = (count: number): string => String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));

const capitalised = (word: string | undefined) => word && word.charAt(0).toUpperCase() + word.slice(1);

/** The count as Word shows it, or undefined for a format that is not known here. */
export function formatted(count: number, format: string): string | undefined {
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
      return capitalised(UNITS[count - 1]);
    case 'ordinalText':
      return capitalised(ORDINALS[count - 1]);
    default:
      return undefined;
  }
}
