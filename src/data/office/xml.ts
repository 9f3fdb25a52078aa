import { Parser } from 'htmlparser2';
import { HornbookError } from '../../kb/errors.ts';
import { pastLimit } from '../../kb/limits.ts';

/** An XML element. Names have no namespace prefix, since each program chooses its own. */
export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  text: string;
}

const MAX_XML_DEPTH = 200;
const MAX_ELEMENTS = 2_000_000;

const local = (name: string): string => name.slice(name.indexOf(':') + 1);

const sizeOf = ({ children }: Element): number => children.reduce((size, each) => size + sizeOf(each), 1);

/**
 * Counts end tags. The parser repairs tags that do not pair up, as a browser would, which could silently drop or move
 * content.
 */
class TagCounter extends Parser {
  endTags = 0;

  override onclosetag(start: number, end: number): void {
    this.endTags++;
    super.onclosetag(start, end);
  }
}

/**
 * The root, or undefined where the XML is cut short, has tags that do not pair up, or is nested deeper than any document.
 * `consume` is called as each element closes, and leaves it out of the tree by returning true.
 */
export function parseXml(
  xml: string,
  consume?: (element: Element, ancestors: readonly Element[]) => boolean,
): Element | undefined {
  const top: Element = { name: '', attributes: {}, children: [], text: '' };
  const open = [top];
  let tooDeep = false;
  let count = 0;
  let paired = 0;
  let isLeftOpen = false;
  const parser: TagCounter = new TagCounter(
    {
      onopentag(name, given) {
        if (++count > MAX_ELEMENTS) throw new HornbookError(pastLimit('its XML', MAX_ELEMENTS, 'elements'));
        const element: Element = { name: local(name), attributes: {}, children: [], text: '' };
        // An editor's own `x:name` must not replace `name`.
        for (const key in given)
          element.attributes[local(key)] = given[Object.hasOwn(given, local(key)) ? local(key) : key];
        open.at(-1)?.children.push(element);
        tooDeep = open.push(element) > MAX_XML_DEPTH;
        if (tooDeep) parser.pause();
      },
      ontext(text) {
        (open.at(-1) as Element).text += text;
      },
      onclosetag(_, isImplied) {
        const element = open.pop() as Element;
        if (consume?.(element, open)) count -= sizeOf(open.at(-1)?.children.pop() as Element);
        if (!isImplied) paired++;
        else isLeftOpen ||= parser.endTags > paired;
      },
    },
    { xmlMode: true },
  );
  parser.write(xml);
  return open.length === 1 && !tooDeep && !isLeftOpen && parser.endTags === paired ? top.children[0] : undefined;
}

export const child = (parent: Element | undefined, name: string): Element | undefined =>
  parent?.children.find((element) => element.name === name);

export const childrenNamed = (parent: Element | undefined, name: string): Element[] =>
  parent?.children.filter((element) => element.name === name) ?? [];

export const setting = (parent: Element | undefined, name: string): string | undefined =>
  child(parent, name)?.attributes.val;

export const isOn = (flag: Element | undefined): boolean =>
  flag !== undefined && !/^(0|false|off)$/.test(flag.attributes.val ?? '');

/** The outermost elements of that name, at any depth. */
export const within = (parent: Element | undefined, name: string): Element[] =>
  parent?.children.flatMap((element) => (element.name === name ? [element] : within(element, name))) ?? [];
