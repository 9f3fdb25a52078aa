import { escapeMarkup } from '../../../src/util/escape-markup.ts';
import { STATUSES, type Tone } from '../../kit/controls/Status.tsx';
import { pathOf } from './layout/edge-paths.ts';
import { type Box, extentOf, type Layout } from './layout/geometry.ts';
import { captionOf, type VisibleEdge, type VisibleGraph, type VisibleNode } from './model/visible-graph.ts';
import { edgeTone, type NodeStatus, type NodeStatuses, statusText } from './node-status.ts';

export interface PictureInput {
  title: string;
  /** Lines under the title. */
  notes: string[];
  graph: VisibleGraph;
  layout: Layout;
  statuses: NodeStatuses | undefined;
  showsDecision: boolean;
  /** The width of a text in `FONT`, bold, at a size of 1. */
  measure(text: string): number;
}

/** Fonts of equal widths, one of which every system has, so that what fits here fits anywhere. */
export const FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";

// The light theme's colours whatever the window's: a picture ends up on white pages.
const INK = '#1a2423';
const SOFT = '#55625f';
const LINE = '#8d9994';
const TONES: Record<Tone, { ink: string; wash: string }> = {
  plain: { ink: SOFT, wash: '#ffffff' },
  good: { ink: '#1a6b3c', wash: '#e7f5eb' },
  open: { ink: '#865500', wash: '#ffffff' },
  bad: { ink: '#b0281f', wash: '#fdedeb' },
  'ruled-out': { ink: '#4d4a8f', wash: '#efeefa' },
  known: { ink: '#0f5c5a', wash: '#ffffff' },
};

/** Leaves room for the bows and arches, which reach outside the parts. */
const MARGIN = 48;
const INSET = 10;
const LABEL_SIZES = [13, 12, 11, 10];

const textAt = (x: number, y: number, size: number, fill: string, text: string, more = ''): string =>
  `<text x="${x}" y="${y}" font-size="${size}" fill="${fill}"${more}>${escapeMarkup(text)}</text>`;

const BOLD = ' font-weight="bold"';
const letters = new Intl.Segmenter();

/** Breaks between words where it can, and ends with an ellipsis if there are more than `most` lines. */
function wrapped(text: string, room: number, most: number, measure: PictureInput['measure']) {
  const lines = [''];
  for (const { segment } of letters.segment(text.replace(/\s+/g, ' '))) {
    const line = lines.pop() + segment;
    if (measure(line.trimEnd()) <= room) lines.push(line);
    else if (lines.length + 1 === most) {
      const kept = [...letters.segment(line.trimEnd())].slice(0, -3).map((letter) => letter.segment);
      return { lines: [...lines, `${kept.join('')}…`], isCut: true };
    } else {
      const at = line.lastIndexOf(' ') + 1 || line.length - segment.length;
      lines.push(line.slice(0, at), line.slice(at));
    }
  }
  return { lines, isCut: false };
}

function partIn(
  part: VisibleNode,
  { x, y, width, height }: Box,
  light: NodeStatus | undefined,
  sitting: PictureInput,
): string {
  const { measure, showsDecision: showsIdle } = sitting;
  const { kind, label } = part;
  const tone = light ? STATUSES[light.status].tone : 'plain';
  const { ink, wash } = TONES[tone];
  const room = width - 2 * INSET;
  const state = statusText(light, showsIdle) ?? '';
  const caption = kind === 'group' ? `group, ${part.caption}` : (captionOf(part) ?? '');

  // There is no tooltip on paper, so a long label gets smaller before it is cut.
  const fits = LABEL_SIZES.map((size) => ({
    size,
    ...wrapped(label, room / size, Math.floor((height - 22) / (size + 1)), measure),
  }));
  const { size, lines } = fits.find(({ isCut }) => !isCut) ?? (fits.at(-1) as (typeof fits)[number]);
  const top = y + (height - lines.length * (size + 1) - (state || caption ? 16 : 0)) / 2;
  const foot = top + lines.length * (size + 1) + 13;
  const [shownState = ''] = wrapped(state, room / 12, 1, measure).lines;
  const hasRoomForCaption = measure(shownState) * 12 + measure(caption) * 10 <= room;

  const stroke = `stroke="${tone === 'plain' ? LINE : ink}"`;
  const frame = (inset: number, more: string) =>
    `<rect x="${x + inset}" y="${y + inset}" width="${width - 2 * inset}" height="${height - 2 * inset}" rx="${(part.name === undefined ? 5 : 14) - inset}" ${stroke} ${more}/>`;
  return [
    `<g><title>${escapeMarkup(state ? `${label}: ${state}` : label)}</title>`,
    frame(
      0,
      `fill="${wash}" stroke-width="${kind === 'output' ? 2 : 1}"${kind === 'default' ? ' stroke-dasharray="4 3"' : ''}`,
    ),
    kind === 'table' || kind === 'group' ? frame(2.5, 'fill="none"') : '',
    ...lines.map((line, at) =>
      textAt(x + INSET, top + (at + 1) * (size + 1) - 2, size, showsIdle && !light ? SOFT : INK, line, BOLD),
    ),
    state && textAt(x + INSET, foot, 12, ink, shownState),
    caption && hasRoomForCaption ? textAt(x + width - INSET, foot, 11, SOFT, caption, ' text-anchor="end"') : '',
    '</g>',
  ].join('');
}

const DASHES: Partial<Record<VisibleEdge['kind'], string>> = { overrides: '4 3', precedes: '1 3' };

function lineIn(line: VisibleEdge, { layout, statuses: lights }: PictureInput): string {
  const { path, hasArrow } = pathOf(line, layout);
  const tone = edgeTone(line, lights);
  const dashes = DASHES[line.kind];
  const style = `stroke="${tone === 'plain' ? LINE : TONES[tone].ink}" stroke-width="${tone === 'good' ? 1.8 : 1}"`;
  return `<path d="${path}" fill="none" ${style}${dashes ? ` stroke-dasharray="${dashes}"` : ''}${hasArrow ? ' marker-end="url(#arrow)"' : ''}/>`;
}

/** The whole drawing as one SVG file, of plain shapes and text, that refers to nothing outside itself. */
export function pictureOf(sitting: PictureInput): { svg: string; width: number; height: number } {
  const { title, notes, graph: scene, layout, statuses: lights, measure } = sitting;
  const extent = extentOf(layout);
  const room = Math.max(extent.width, 520);
  const heading = [title, ...notes].flatMap((text, at) => {
    const size = at === 0 ? 18 : 12;
    return wrapped(text, room / size, 3, measure).lines.map((line) => ({ line, size }));
  });
  const top = 20 + heading.length * 20 + MARGIN;
  const [width, height] = [Math.ceil(room + 2 * MARGIN), Math.ceil(top + extent.height + MARGIN)];
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}">`,
    `<title>${escapeMarkup(title)}</title>`,
    `<defs><marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0,0L8,4L0,8z" fill="${SOFT}"/></marker></defs>`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    ...heading.map(({ line, size }, at) =>
      textAt(MARGIN, 40 + at * 20, size, size > 12 ? INK : SOFT, line, size > 12 ? BOLD : ''),
    ),
    `<g transform="translate(${MARGIN - extent.x} ${top - extent.y})">`,
    ...scene.edges.map((line) => lineIn(line, sitting)),
    ...scene.nodes.map((part) => partIn(part, layout.boxes.get(part.id) as Box, lights?.get(part.id), sitting)),
    '</g></svg>\n',
  ].join('\n');
  return { svg, width, height };
}
