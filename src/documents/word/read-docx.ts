import { type Element, setting, within } from '../../data/office/xml.ts';
import { HornbookError } from '../../kb/errors.ts';
import { markdownOf } from '../text/blocks.ts';
import { UNREADABLE } from '../text/characters.ts';
import { marginsNote, type ReadPolicy } from '../text/notes.ts';
import { blocksIn } from './body.ts';
import { Numbering } from './numbering.ts';
import { openPackage } from './package.ts';
import type { WordContext } from './paragraph-text.ts';
import { Styles } from './styles.ts';
import { blocksInOneLine } from './tables.ts';

const PREFIXES = { footnote: '', endnote: 'e', marked: 'm' };

/** Reads the XML directly, because converters drop what policies depend on: automatic numbers, symbols and merged cells. */
export async function readDocx(name: string, bytes: Uint8Array): Promise<ReadPolicy> {
  const { document, related } = await openPackage(name, bytes);
  const notes = new Set<string>();
  const styles = new Styles(related('styles')[0]);
  const numbering = new Numbering(related('numbering')[0], styles, notes);
  const sources = { footnote: byId(related('footnotes')[0]), endnote: byId(related('endnotes')[0]) };
  const referred = new Map<Element, string>();
  const countBefore = (name: string) =>
    Number(within(document, name).map((one) => setting(one, 'numStart'))[0] ?? 1) - 1;
  const counts = { footnote: countBefore('footnotePr') || 0, endnote: countBefore('endnotePr') || 0, marked: 0 };
  const context: WordContext = {
    styles,
    notes,
    refer(kind, { attributes }) {
      const source = sources[kind].get(attributes.id);
      if (!source) {
        notes.add('The text of a footnote is missing from the file.');
        return '';
      }
      // A note with a mark of its own, such as *, takes no number, so "see note 2" still finds the right one.
      const series = /^(1|true|on)$/.test(attributes.customMarkFollows ?? '') ? 'marked' : kind;
      if (!referred.has(source)) referred.set(source, `${PREFIXES[series]}${++counts[series]}`);
      return `[^${referred.get(source)}]`;
    },
  };

  const blocks = blocksIn(document, context, numbering);
  if (blocks.length === 0) {
    const advice = 'if it holds scanned pages, run text recognition (OCR) on them, or use the original document';
    throw new HornbookError(`${name}: this document has no text; ${advice}`);
  }
  const footnotes = new Map<string, string>();
  for (const [source, label] of referred) footnotes.set(label, blocksInOneLine(blocksIn(source, context, numbering)));

  if ([document, ...referred.keys()].some(hasTrackedChanges)) {
    notes.add('The document has tracked changes. It was read as if all of them were accepted.');
  }
  if (within(document, 'commentReference').length > 0) notes.add('Comments were left out.');
  const margins = [...related('header'), ...related('footer')]
    .map((part) => blocksInOneLine(blocksIn(part, { ...context, notes: new Set() }, numbering)))
    .filter((text) => /\p{L}/u.test(text.replace(/\b(page|of)\b/gi, '')));
  if (margins.length > 0) notes.add(marginsNote(margins));

  const text = markdownOf(blocks, footnotes);
  if (text.includes(UNREADABLE)) notes.add(`Some symbols could not be read. They show as ${UNREADABLE}.`);
  return { text, notes: [...notes] };
}

const byId = (part: Element | undefined) => new Map(part?.children.map((note) => [note.attributes.id, note]));

const hasTrackedChanges = (element: Element): boolean =>
  /^(ins|del|moveFrom|moveTo|cellIns|cellDel)$/.test(element.name) || element.children.some(hasTrackedChanges);
