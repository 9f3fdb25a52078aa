import { child, childrenNamed, type Element, isOn, setting, within } from '../../data/office/xml.ts';
import { decodeSymbols, isSymbolFont, superscript, symbolAt } from '../text/characters.ts';
import { equationText } from './equations.ts';
import { property, type Styles } from './styles.ts';

export interface WordContext {
  styles: Styles;
  notes: Set<string>;
  /** Gives the mark that stands for a footnote or an endnote. */
  refer(kind: 'footnote' | 'endnote', reference: Element): string;
}

interface Segment {
  text: string;
  format: 'plain' | 'raised' | 'struck';
}

const SIGNS: Record<string, string> = { tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' };

/** The words of one paragraph as the reader sees them, with tracked changes accepted. */
export class ParagraphText {
  /** Text boxes that are anchored in the paragraph. */
  readonly boxes: Element[] = [];
  isBold = true;
  readonly #segments: Segment[] = [];
  readonly #context: WordContext;
  readonly #style: string | undefined;
  /** For each open field, whether its instruction is still being read. Text within an instruction is not shown. */
  readonly #fields: boolean[] = [];

  constructor(paragraph: Element, context: WordContext) {
    this.#context = context;
    this.#style = setting(child(paragraph, 'pPr'), 'pStyle');
    this.#read(paragraph);
  }

  /** Cut where the author broke the line, with its tabs and spaces as they were typed. */
  get lines(): string[] {
    const written = this.#segments.map(({ text, format }) => {
      if (format === 'raised') return superscript(text);
      return format === 'struck' ? text.replace(/\S(.*\S)?/g, '~~$&~~') : text;
    });
    return written.join('').split('\n');
  }

  #read(parent: Element): void {
    for (const element of parent.children) {
      if (element.name === 'r') this.#readRun(element, child(element, 'rPr'));
      else if (element.name === 'AlternateContent') this.#read(element.children[0] ?? element);
      else if (element.name === 'oMath') {
        this.#context.notes.add('Equations were written on one line. Check them against the document.');
        this.#add(equationText(element), 'plain');
      } else if (!/^(del|moveFrom)$|Pr$/.test(element.name)) this.#read(element);
    }
  }

  #readRun(run: Element, own: Element | undefined): void {
    const { styles, notes } = this.#context;
    const places = styles.ofRun(own, this.#style);
    const has = (name: string) => styles.isToggled(name, own, this.#style);
    const font = property(places, 'rFonts')?.attributes.ascii ?? '';
    const isRaised = property(places, 'vertAlign')?.attributes.val === 'superscript';
    const format = has('strike') || isOn(property(places, 'dstrike')) ? 'struck' : isRaised ? 'raised' : 'plain';
    for (const element of run.children) {
      const { name } = element;
      if (name === 'fldChar') this.#readField(element, has('b'));
      else if (name === 'rPr' || this.#fields.includes(true)) continue;
      else if (has('vanish')) {
        if (name === 't' && element.text.trim()) notes.add('Hidden text was left out.');
      } else if (name === 't') {
        if (element.text.trim() && !has('b')) this.isBold = false;
        const text = element.text.replace(/\s/g, ' ').replaceAll('\u00ad', '');
        const shifted = (code: string) => symbolAt(code.charCodeAt(0), font);
        this.#add(decodeSymbols(isSymbolFont(font) ? text.replace(/[!-\xff]/g, shifted) : text, font), format);
      } else if (name === 'sym') this.#add(symbolOf(element), format);
      else if (name === 'footnoteReference') this.#add(this.#context.refer('footnote', element), 'plain');
      else if (name === 'endnoteReference') this.#add(this.#context.refer('endnote', element), 'plain');
      else if (name === 'AlternateContent') this.#readRun(element.children[0] ?? element, own);
      else if (name === 'ruby') this.#read(child(element, 'rubyBase') ?? element);
      else if (/^(drawing|pict|object)$/.test(name)) this.#readDrawing(element);
      else if (Object.hasOwn(SIGNS, name)) this.#add(SIGNS[name] ?? '', 'plain');
    }
  }

  #readField(mark: Element, isBold: boolean): void {
    const type = mark.attributes.fldCharType;
    if (type !== 'begin') this.#fields.pop();
    if (type !== 'end') this.#fields.push(type === 'begin');
    // A form field stores its visible value among its settings.
    const [box, list] = [within(mark, 'checkBox')[0], within(mark, 'ddList')[0]];
    if (box) this.#add(isOn(child(box, 'checked') ?? child(box, 'default')) ? '☒' : '☐', 'plain');
    const entries = childrenNamed(list, 'listEntry');
    const chosen = entries[Number(setting(list, 'result'))] ?? entries[Number(setting(list, 'default'))] ?? entries[0];
    if (chosen && !isBold) this.isBold = false;
    if (chosen) this.#add(chosen.attributes.val ?? '', 'plain');
  }

  #readDrawing(drawing: Element): void {
    const boxes = within(drawing, 'txbxContent');
    this.boxes.push(...boxes);
    if (boxes.length > 0)
      this.#context.notes.add('The text of each text box follows the paragraph that it is tied to.');
    const isRule = child(drawing, 'rect')?.attributes.hr !== undefined;
    if (within(drawing, 'blip').length > 0 || (boxes.length === 0 && !isRule)) {
      this.#context.notes.add('Pictures, charts and embedded objects were left out. Type in any rule that they hold.');
    }
  }

  #add(text: string, format: Segment['format']): void {
    if (format === 'struck' && text.trim()) this.#context.notes.add('Text that is struck out is shown ~~like this~~.');
    const last = this.#segments.at(-1);
    if (last?.format === format) last.text += text;
    else this.#segments.push({ text, format });
  }
}

function symbolOf({ attributes: { char = '', font = '' } }: Element): string {
  const code = Number.parseInt(char, 16);
  return isSymbolFont(font) ? symbolAt(code, font) : decodeSymbols(String.fromCharCode(code), font);
}
