import { escapeMarkup } from '../../../src/util/escape-markup.ts';
import type { Tone } from '../../kit/controls/Status.tsx';
import { BAND_HEIGHT, INSET, LABEL_SIZE, LINE_HEIGHT, linesIn, wrapped } from './layout/box-size.ts';
import { pathOf } from './layout/edge-paths.ts';
import { type Box, extentOf, type GraphLayout } from './layout/geometry.ts';
import { fullLabel } from './model/rule-graph.ts';
import { captionOf, type VisibleEdge, type VisibleGraph, type VisibleNode } from './model/visible-graph.ts';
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
const SIZES = [LABEL_SIZE, 11, 10];

/** An SVG element. `content` is markup, and no attribute may hold a user's text. Undefined attributes are left out. */
function element(name: string, attributes: Record<string, string | number | undefined>, content?: string): string {
  const pairs = Object.entries(attributes).map(([key, value]) => (value === undefined ? '' : ` ${key}="${value}"`));
  return `<${name}${pairs.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`;
}

const textAt = (x: number, y: number, size: number, fill: string, text: string, more = {}): string =>
  element('text', { x, y, 'font-size': size, fill, ...more }, escapeMarkup(text));

const BOLD = { 'font-weight': 'bold' };

/** Ends with an ellipsis if there are more than `maxLines` lines. */
function linesOf(text: string, maxWidth: number, maxLines: number, measure: PictureInput['measure']): string[] {
  const lines = wrapped(text, maxWidth, measure);
  if (lines.length <= maxLines) return lines;
  const [last] = wrapped(lines[maxLines - 1] ?? '', maxWidth - measure('…'), measure);
  return [...lines.slice(0, maxLines - 1), `${last?.trimEnd()}…`];
}

function nodeSvg(node: VisibleNode, { layout, statuses, showsDecision, measure }: PictureInput): string {
  const { id, kind, label, band, head } = node;
  const { x, y, width, height } = layout.boxes.get(id) as Box;
  const status = statuses?.get(id);
  const tone = nodeTone(status);
  const { ink, wash } = TONES[tone];
  const textWidth = width - 2 * INSET;
  const state = statusText(status, showsDecision) ?? '';
  const caption = captionOf(node) ?? '';

  // There is no tooltip on paper, so a long text gets smaller before it is cut.
  const fitted = (text: string, maxLines: number) => {
    const size =
      SIZES.find((each) => wrapped(text, textWidth / each, measure).length <= maxLines) ?? Math.min(...SIZES);
    return { size, lines: linesOf(text, textWidth / size, maxLines, measure) };
  };
  const { size, lines } = fitted(label, linesIn(node, height));
  const top = y + (height + (band ? BAND_HEIGHT : 0) - (lines.length + 1) * LINE_HEIGHT) / 2;
  const lineY = (at: number) => top + (at + 1) * LINE_HEIGHT - 3;
  const shownState = fitted(state, 1);
  const [shownBand = ''] = linesOf(band ?? '', textWidth / 10, 1, measure);
  const showsCaption = caption && measure(state) * shownState.size + measure(caption) * 10 <= textWidth;
  const labelColour = showsDecision && !status ? SOFT : INK;

  const border = (inset: number, more: object) => {
    const box = { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset };
    const rx = ((head ?? node).name === undefined ? 5 : 12) - inset;
    return element('rect', { ...box, rx, stroke: strokeOf(tone), ...more });
  };
  return [
    `<g><title>${escapeMarkup(state ? `${fullLabel(node)}: ${state}` : fullLabel(node))}</title>`,
    border(0, { fill: wash, 'stroke-width': kind === 'output' ? 2 : 1, 'stroke-dasharray': DASHES[kind] }),
    kind === 'table' || kind === 'group' ? border(2.5, { fill: 'none' }) : '',
    band ? element('rect', { x: x + 5, y: y + 3, width: width - 10, height: BAND_HEIGHT - 3, rx: 6, fill: BAND }) : '',
    band ? textAt(x + INSET, y + 12.5, 10, INK, shownBand, BOLD) : '',
    ...lines.map((line, at) => textAt(x + INSET, lineY(at), size, labelColour, line, BOLD)),
    state && textAt(x + INSET, lineY(lines.length), shownState.size, ink, shownState.lines.join('')),
    showsCaption ? textAt(x + width - INSET, lineY(lines.length), 10, SOFT, caption, { 'text-anchor': 'end' }) : '',
    '</g>',
  ].join('');
}

function edgeSvg(edge: VisibleEdge, { layout, statuses }: PictureInput): string {
  const { path, hasArrow } = pathOf(edge, layout);
  const tone = edgeTone(edge, statuses);
  const width = tone === 'good' ? 1.8 : 1;
  const stroke = {
    stroke: strokeOf(tone),
    'stroke-width': width,
    'stroke-dasharray': DASHES[edge.kind],
    opacity: edge.isImplied ? 0.35 : undefined,
  };
  return element('path', { d: path, fill: 'none', ...stroke, 'marker-end': hasArrow ? 'url(#arrow)' : undefined });
}

/** The whole drawing as one SVG file, of plain shapes and text, that refers to nothing outside itself. */
export function pictureOf(input: PictureInput): { svg: string; width: number; height: number } {
  const { title, notes, graph, layout, measure } = input;
  const extent = extentOf(layout);
  const innerWidth = Math.max(extent.width, 520);
  const heading = [title, ...notes].flatMap((text, at) => {
    const [size, fill, style] = at === 0 ? [18, INK, BOLD] : [12, SOFT, {}];
    return linesOf(text, innerWidth / size, 3, measure).map((line) => ({ line, size, fill, style }));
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
    layout.frame ? element('rect', { ...layout.frame, rx: 10, fill: '#f1f5f4', stroke: LINE }) : '',
    ...graph.edges.map((edge) => edgeSvg(edge, input)),
    ...graph.nodes.map((node) => nodeSvg(node, input)),
    '</g></svg>\n',
  ].join('\n');
  return { svg, width, height };
}
