/** Translates the styles of an OpenDocument spreadsheet into Excel's number formats, such as `0.0%`. */
import { cached } from '../../util/cache.ts';
import { child, childrenNamed, type Element } from '../office/xml.ts';

/** Stands in a format for the currency of the writer's locale, which the style does not name. */
export const LOCAL_CURRENCY = '[$]';

/** The conditions that the sections of a format have when none is written. */
const USUAL_CONDITIONS = /^(>=0|>=?0 <0( =0)?|\S*E\+308)$/;

/** In their short and long forms. */
const DATE_PARTS: Record<string, [string, string]> = {
  year: ['yy', 'yyyy'],
  month: ['m', 'mm'],
  day: ['d', 'dd'],
  'day-of-week': ['ddd', 'dddd'],
  hours: ['h', 'hh'],
  minutes: ['m', 'mm'],
  seconds: ['s', 'ss'],
  'am-pm': ['AM/PM', 'AM/PM'],
};

const countIn = (attribute: string | undefined): number => Math.min(Math.max(Number(attribute) || 0, 0), 30);

const literal = (text: string): string => (/^[^"]{2,}$/.test(text) ? `"${text}"` : text.replace(/./gsu, '\\$&'));

function decimalsOf({ attributes }: Element): string {
  const most = countIn(attributes['decimal-places']);
  const least = attributes['min-decimal-places'] ?? (attributes['decimal-replacement'] === '' ? '0' : String(most));
  return most > 0 ? `.${'0'.repeat(countIn(least)).padEnd(most, '#')}` : '';
}

function numberPattern(number: Element): string {
  const { grouping, 'decimal-places': places, 'display-factor': factor = '1' } = number.attributes;
  const zeros = '0'.repeat(countIn(number.attributes['min-integer-digits']));
  if (places === undefined && grouping !== 'true' && zeros.length < 2) return 'General';
  // From the right, since the positions of texts between the digits count from there.
  const digits = [...zeros.padStart(grouping === 'true' ? 4 : 1, '#')].reverse();
  if (grouping === 'true') digits[3] += ',';
  for (const { attributes, text } of childrenNamed(number, 'embedded-text')) {
    const position = countIn(attributes.position);
    digits[position] = (digits[position] ?? '') + literal(text);
  }
  return digits.reverse().join('') + decimalsOf(number) + ','.repeat(factor.length / 3);
}

function partPattern(part: Element, style: Element): string {
  const { name, text, attributes } = part;
  switch (name) {
    case 'number':
      return numberPattern(part);
    case 'scientific-number':
      return `0${decimalsOf(part)}E+00`;
    case 'fraction':
      return '# ?/?';
    case 'currency-symbol':
      return `[$${text}]`;
    case 'fill-character':
      return `*${text}`;
    case 'text-content':
      return '@';
    case 'text':
      // Only in a percentage style does the sign multiply the number by 100.
      if (style.name === 'percentage-style') return text.split('%').map(literal).join('%');
      return text === ':' ? text : literal(text);
  }
  const letters = DATE_PARTS[name]?.[attributes.style === 'long' ? 1 : 0] ?? '';
  if (attributes.textual === 'true') return `${letters}mm`;
  const isDuration = style.attributes['truncate-on-overflow'] === 'false';
  const isLargestUnit = part === style.children.find((each) => DATE_PARTS[each.name]);
  return (isDuration && isLargestUnit ? `[${letters}]` : letters) + decimalsOf(part);
}

export class OdsStyles {
  /** By family and name. Number styles have no family. */
  readonly #styles = new Map<string, Element>();
  readonly #formats = new Map<string | undefined, string | undefined>();

  add(list: Element | undefined): void {
    for (const style of list?.children ?? [])
      this.#styles.set(`${style.attributes.family ?? 'number'} ${style.attributes.name}`, style);
  }

  isHiddenSheet(styleName: string | undefined): boolean {
    return child(this.#styles.get(`table ${styleName}`), 'table-properties')?.attributes.display === 'false';
  }

  /** The number format of a cell's style, unless it is the general one. */
  formatOf(styleName: string | undefined): string | undefined {
    return cached(this.#formats, styleName, () => this.#translate(styleName));
  }

  #translate(styleName = 'Default'): string | undefined {
    const lineage = new Set([this.#styles.get(`table-cell ${styleName}`)]);
    for (const style of lineage) lineage.add(this.#styles.get(`table-cell ${style?.attributes['parent-style-name']}`));
    const name = [...lineage].map((style) => style?.attributes['data-style-name']).find(Boolean);
    const section = (of: string | undefined) => {
      const style = this.#styles.get(`number ${of}`);
      return style?.children.map((part) => partPattern(part, style)).join('') ?? '';
    };
    // A style is itself the last section, and links to those for other values, such as the positive ones.
    const links = childrenNamed(this.#styles.get(`number ${name}`), 'map').map(({ attributes }) => ({
      condition: (attributes.condition ?? '').replace('value()', '').replace('!=', '<>'),
      pattern: section(attributes['apply-style-name']),
    }));
    const areUsual = USUAL_CONDITIONS.test(links.map(({ condition }) => condition).join(' '));
    const sections = links.map(({ condition, pattern }) => (areUsual ? pattern : `[${condition}]${pattern}`));
    const format = [...sections, section(name)].join(';');
    return format === '' || format === 'General' ? undefined : format;
  }
}
