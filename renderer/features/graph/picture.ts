import { escapeMarkup } from '../../../src/util/escape-markup.ts';
import type { Tone } from '../../kit/controls/Status.tsx';
import { pathOf } from './layout/edge-paths.ts';
import { BAND_HEIGHT, type Box, extentOf, type GraphLayout } from './layout/geometry.ts';
import { fullLabel } from './model/rule-graph.ts';
import { bandOf, captionOf, type VisibleEdge, type VisibleGraph, type VisibleNode } from './model/visible-graph.ts';
import { edgeTone, type NodeStatuses, nodeTone, statusText } from './node-status.ts';

export interface PictureInput {
  title: string;
  /** Sentences to print under the title. */
  notes: string[];
  graph: VisibleGraph;
  layout: GraphLayout;
  statuses: NodeStatuses | undefined;
  showsDecision: boolean;
  /** The width of a text in `FONT`, bold, at a size of 1. */
  measure(text: string): number;
}

/** These fonts have the same letter widths and every system has one, so text that fits here fits anywhere. */
export const FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";

// A picture always has the light theme's colours, because it ends up on white pages.
const INK = '#1a2423';
const SOFT = '#55625f';
const BAND = '#dfe7e4';
const LINE = '#8d9994';
const TONES: Record<Tone, { ink: string; wash: string }> = {
  plain: { ink: SOFT, wash: '#ffffff' },
  good: { ink: '#1a6b3c', wash: '#e7f5eb' },
  open: { ink: '#865500', wash: '#ffffff' },
  bad: { ink: '#b0281f', wash: '#fdedeb' },
  'ruled-out': { ink: '#4d4a8f', wash: '#efeefa' },
  known: { ink: '#0f5c5a', wash: '#ffffff' },
};

const strokeOf = (tone: Tone): string => (tone === 'plain' ? LINE : TONES[tone].ink);

/** The dash pattern of a node's border or of an edge, by its kind. */
const DASHES: Record<string, string> = { default: '4 3', overrides: '4 3', precedes: '1 3', earlier: '7 2 1 2' };

/** Leaves room for the curved edges that reach outside the nodes. */
const MARGIN = 48;
const INSET = 10;
const LABEL_SIZES = [13, 12, 11, 10];

/** An SVG element. `content` is markup, and no attribute may hold a user's text. Undefined attributes are left out. */
function element(name: string, attributes: Record<string, string | number | undefined>, content?: string): string {
  const pairs = Object.entries(attributes).map(([key, value]) => (value === undefined ? '' : ` ${key}="${value}"`));
  return `<${name}${pairs.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`;
}

const textAt = (x: number, y: number, size: number, fill: string, text: string, more = {}): string =>
  element('text', { x, y, 'font-size': size, fill, ...more }, escapeMarkup(text));

const BOLD = { 'font-weight': 'bold' };
const letters = new Intl.Segmenter();

/** Breaks between words where it can, and ends with an ellipsis if there are more than `maxLines` lines. */
function wrapped(text: string, maxWidth: number, maxLines: number, measure: PictureInput['measure']) {
  const lines = [''];
  for (const { segment } of letters.segment(text.replace(/\s+/g, ' '))) {
    const line = lines.pop() + segment;
    if (measure(line.trimEnd()) <= maxWidth) lines.push(line);
    else if (lines.length + 1 === maxLines) {
      const kept = [...letters.segment(line.trimEnd())].slice(0, -3).map((letter) => letter.segment);
      return { lines: [...lines, `${kept.join('')}…`], isCut: true };
    } else {
      const at = line.lastIndexOf(' ') + 1 || line.length - segment.length;
      lines.push(line.slice(0, at), line.slice(at));
    }
  }
  return { lines, isCut: false };
}

function nodeSvg(node: VisibleNode, { layout, statuses, showsDecision, measure }: PictureInput): string {
  const { id, kind, label } = node;
  const { x, y, width, height } = layout.boxes.get(id) as Box;
  const band = bandOf(node);
  const bandHeight = band ? BAND_HEIGHT : 0;
  const status = statuses?.get(id);
  const tone = nodeTone(status);
  const { ink, wash } = TONES[tone];
  const textWidth = width - 2 * INSET;
  const state = statusText(status, showsDecision) ?? '';
  const caption = kind === 'group' ? `group, ${node.caption}` : (captionOf(node) ?? '');

  // There is no tooltip on paper, so a long label gets smaller before it is cut.
  const wrapAt = (size: number) =>
    wrapped(label, textWidth / size, Math.floor((height - bandHeight - 22) / (size + 1)), measure);
  const size = LABEL_SIZES.find((each) => !wrapAt(each).isCut) ?? Math.min(...LABEL_SIZES);
  const { lines } = wrapAt(size);
  const top = y + (height + bandHeight - lines.length * (size + 1) - (state || caption ? 16 : 0)) / 2;
  const stateY = top + lines.length * (size + 1) + 13;
  const [shownState = ''] = wrapped(state, textWidth / 12, 1, measure).lines;
  const [shownBand = ''] = wrapped(band ?? '', textWidth / 10, 1, measure).lines;
  // The caption shares a line with the band if there is one, and otherwise with the status.
  const [captionY, taken] = band ? [y + 13, measure(shownBand) * 10] : [stateY, measure(shownState) * 12];
  const showsCaption = caption && taken + measure(caption) * 10 <= textWidth;
  const labelColour = showsDecision && !status ? SOFT : INK;

  const border = (inset: number, more: object) => {
    const box = { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset };
    return element('rect', { ...box, rx: (node.name === undefined ? 5 : 14) - inset, stroke: strokeOf(tone), ...more });
  };
  return [
    `<g><title>${escapeMarkup(state ? `${fullLabel(node)}: ${state}` : fullLabel(node))}</title>`,
    border(0, { fill: wash, 'stroke-width': kind === 'output' ? 2 : 1, 'stroke-dasharray': DASHES[kind] }),
    kind === 'table' || kind === 'group' ? border(2.5, { fill: 'none' }) : '',
    band ? element('rect', { x: x + 5, y: y + 3, width: width - 10, height: BAND_HEIGHT - 3, rx: 7, fill: BAND }) : '',
    band ? textAt(x + INSET, y + 13, 10, INK, shownBand, BOLD) : '',
    ...lines.map((line, at) => textAt(x + INSET, top + (at + 1) * (size + 1) - 2, size, labelColour, line, BOLD)),
    state && textAt(x + INSET, stateY, 12, ink, shownState),
    showsCaption ? textAt(x + width - INSET, captionY, 11, SOFT, caption, { 'text-anchor': 'end' }) : '',
    '</g>',
  ].join('');
}

function edgeSvg(edge: VisibleEdge, { layout, statuses }: PictureInput): string {
  const { path, hasArrow } = pathOf(edge, layout);
  const tone = edgeTone(edge, statuses);
  const width = tone === 'good' ? 1.8 : 1;
  const stroke = { stroke: strokeOf(tone), 'stroke-width': width, 'stroke-dasharray': DASHES[edge.kind] };
  return element('path', { d: path, fill: 'none', ...stroke, 'marker-end': hasArrow ? 'url(#arrow)' : undefined });
}

/** The whole drawing as one SVG file, of plain shapes and text, that refers to nothing outside itself. */
export function pictureOf(input: PictureInput): { svg: string; width: number; height: number } {
  const { title, notes, graph, layout, measure } = input;
  const extent = extentOf(layout);
  const innerWidth = Math.max(extent.width, 520);
  const heading = [title, ...notes].flatMap((text, at) => {
    const [size, fill, style] = at === 0 ? [18, INK, BOLD] : [12, SOFT, {}];
    return wrapped(text, innerWidth / size, 3, measure).lines.map((line) => ({ line, size, fill, style }));
  });
  const top = 20 + heading.length * 20 + MARGIN;
  const [width, height] = [Math.ceil(innerWidth + 2 * MARGIN), Math.ceil(top + extent.height + MARGIN)];
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}">`,
    `<title>${escapeMarkup(title)}</title>`,
    `<defs><marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0,0L8,4L0,8z" fill="${SOFT}"/></marker></defs>`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    ...heading.map(({ line, size, fill, style }, at) => textAt(MARGIN, 40 + at * 20, size, fill, line, style)),
    `<g transform="translate(${MARGIN - extent.x} ${top - extent.y})">`,
    ...graph.edges.map((edge) => edgeSvg(edge, input)),
    ...graph.nodes.map((node) => nodeSvg(node, input)),
    '</g></svg>\n',
  ].join('\n');
  return { svg, width, height };
}
