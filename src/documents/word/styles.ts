import { child, childrenNamed, type Element, isOn, setting } from '../../data/office/xml.ts';

/** Word looks for a property on the text itself, then in its style, then in the styles that one is based on. */
export class Styles {
  readonly #byId: Map<string | undefined, Element>;

  constructor(part: Element | undefined) {
    this.#byId = new Map(childrenNamed(part, 'style').map((style) => [style.attributes.styleId, style]));
  }

  /** Nearest first. */
  chain(id: string | undefined): Element[] {
    const styles: Element[] = [];
    for (let style = id && this.#byId.get(id); style && !styles.includes(style); ) {
      styles.push(style);
      style = this.#byId.get(setting(style, 'basedOn') ?? '');
    }
    return styles;
  }

  /** Built-in styles keep their English name in every language, but not their id. */
  nameOf(id: string | undefined): string {
    return (setting(this.chain(id)[0], 'name') ?? id ?? '').toLowerCase();
  }

  /** The places to look for a paragraph's properties, in order. */
  ofParagraph(own: Element | undefined): (Element | undefined)[] {
    return [own, ...this.chain(setting(own, 'pStyle')).map((style) => child(style, 'pPr'))];
  }

  ofRun(own: Element | undefined, paragraphStyle: string | undefined): (Element | undefined)[] {
    const styles = [...this.chain(setting(own, 'rStyle')), ...this.chain(paragraphStyle)];
    return [own, ...styles.map((style) => child(style, 'rPr'))];
  }

  /** For bold, struck and hidden text. If the run's style and the paragraph's both turn one on, it is off again. */
  isToggled(name: string, own: Element | undefined, paragraphStyle: string | undefined): boolean {
    const direct = child(own, name);
    if (direct) return isOn(direct);
    const byStyle = (id: string | undefined) => isOn(property(this.ofRun(undefined, id), name));
    return byStyle(setting(own, 'rStyle')) !== byStyle(paragraphStyle);
  }
}

export const property = (places: readonly (Element | undefined)[], name: string): Element | undefined =>
  places.map((place) => child(place, name)).find((found) => found !== undefined);
