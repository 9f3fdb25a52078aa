import { child, childrenNamed, type Element, isOn, setting, within } from '../../data/office/xml.ts';
import { cached } from '../../util/cache.ts';
import { formatCount } from './number-formats.ts';
import type { Styles } from './styles.ts';

const LEVELS = 9;

interface Numbered {
  /** As the reader sees it, such as `3.2` or `(a)`. Every bullet is a hyphen. */
  label: string;
  level: number;
  /** The paragraph properties that the level brings, which hold its indent. */
  layout: Element | undefined;
}

/** Counts paragraphs as Word does. The file stores no number, only which list and level each paragraph is in. */
export class Numbering {
  readonly #lists: Map<string | undefined, Element>;
  readonly #definitions: Map<string | undefined, Element>;
  readonly #styles: Styles;
  readonly #notes: Set<string>;
  /** The count at each level. Lists that share a definition share their counts, unless they override the start. */
  readonly #counts = new Map<Element, (number | undefined)[]>();
  readonly #begun = new Set<string>();

  constructor(part: Element | undefined, styles: Styles, notes: Set<string>) {
    this.#lists = new Map(childrenNamed(part, 'num').map((list) => [list.attributes.numId, list]));
    this.#definitions = new Map(childrenNamed(part, 'abstractNum').map((one) => [one.attributes.abstractNumId, one]));
    this.#styles = styles;
    this.#notes = notes;
  }

  /** Call once for each paragraph, in order, with its properties. */
  next(properties: Element | undefined): Numbered | undefined {
    const places = this.#styles.ofParagraph(properties).map((place) => child(place, 'numPr'));
    const given = (name: string) => places.map((place) => setting(place, name)).find((value) => value !== undefined);
    const id = given('numId');
    const definition = this.#definitionOf(id);
    if (!definition) return undefined;
    const at = (name: string, parent: Element | undefined, level: number) =>
      childrenNamed(parent, name).find(({ attributes }) => Number(attributes.ilvl) === level);
    const override = (level: number) => at('lvlOverride', this.#lists.get(id), level);
    const shape = (level: number) => child(override(level), 'lvl') ?? at('lvl', definition, level);
    const start = (level: number) =>
      Number(setting(override(level), 'startOverride') ?? setting(shape(level), 'start') ?? 0);

    const style = setting(properties, 'pStyle');
    const linked = childrenNamed(definition, 'lvl').find((one) => style && setting(one, 'pStyle') === style);
    const level = Number(setting(places[0], 'ilvl') ?? linked?.attributes.ilvl ?? given('ilvl') ?? 0);
    const own = shape(level);
    if (!own || level < 0 || level >= LEVELS) return undefined;

    const counts = cached(this.#counts, definition, () => []);
    if (child(override(level), 'startOverride') && !this.#begun.has(`${id} ${level}`)) counts[level] = undefined;
    this.#begun.add(`${id} ${level}`);
    for (let outer = 0; outer < level; outer++) counts[outer] ??= start(outer);
    counts[level] = (counts[level] ?? start(level) - 1) + 1;
    for (let inner = level + 1; inner < LEVELS; inner++) {
      if (level < Number(setting(shape(inner), 'lvlRestart') ?? inner)) counts[inner] = undefined;
    }

    const label = (setting(own, 'lvlText') ?? '').replace(/%([1-9])/g, (_, place) => {
      const format = formatOf(shape(place - 1));
      const inDigits = isOn(child(own, 'isLgl')) && format !== 'decimalZero';
      return this.#shown(counts[place - 1] ?? start(place - 1), inDigits ? 'decimal' : format);
    });
    const isBullet = formatOf(own) === 'bullet' && label.trim() !== '';
    return { label: isBullet ? '-' : label.trim(), level, layout: child(own, 'pPr') };
  }

  #shown(count: number, format: string): string {
    const shown = formatCount(count, format);
    if (shown === undefined) this.#notes.add('Some lists are numbered in a way that Hornbook shows as 1, 2, 3.');
    return shown ?? String(count);
  }

  #definitionOf(id: string | undefined): Element | undefined {
    const of = (list: string | undefined) =>
      this.#definitions.get(setting(this.#lists.get(list), 'abstractNumId') ?? '');
    const [listStyle] = this.#styles.chain(setting(of(id), 'numStyleLink'));
    return listStyle ? of(within(listStyle, 'numId')[0]?.attributes.val) : of(id);
  }
}

/** A custom format comes first, and then its stand-in for older programs. */
const formatOf = (level: Element | undefined): string => within(level, 'numFmt').at(-1)?.attributes.val ?? 'decimal';
