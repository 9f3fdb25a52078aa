import ELK, { type ELK as Elk, type ElkNode } from 'elkjs/lib/elk-api.js';
import ElkWorker from 'elkjs/lib/elk-worker.min.js?worker';
import type { GraphNode, RuleGraph } from './rule-graph.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  boxes: Map<string, Box>;
  routes: Map<string, Point[]>;
}

/** Going by the average width of a letter, a label that does not fit on one line gets two. */
const LETTER = 6.9;
const PADDING = 24;

// Three columns leave width to spare, which buys one-line labels; a longer chain has to be thrifty.
const ROOMY = { value: 224, rule: 280, gap: 110 };
const COMPACT = { value: 132, rule: 184, gap: 40 };

function sizeOf({ label, name }: GraphNode, widths: typeof ROOMY): { width: number; height: number } {
  const width = name === undefined ? widths.rule : widths.value;
  return { width, height: label.length * LETTER > width - PADDING ? 60 : 44 };
}

/** All that a layout depends on: while this stays the same, so does the drawing. */
export function shapeOf({ nodes, edges }: RuleGraph): ElkNode {
  const isLarge = nodes.length > 60;
  const inputs = new Set(nodes.filter(({ kind }) => kind === 'input').map(({ id }) => id));
  const widths = edges.every(({ kind, from }) => kind !== 'reads' || inputs.has(from)) ? ROOMY : COMPACT;
  return {
    id: 'graph',
    layoutOptions: {
      'elk.algorithm': 'layered',
      'elk.direction': 'RIGHT',
      'elk.edgeRouting': 'POLYLINE',
      'elk.padding': '[top=0,left=0,bottom=0,right=0]',
      'elk.separateConnectedComponents': 'false',
      'elk.spacing.nodeNode': '8',
      'elk.spacing.edgeNode': '8',
      'elk.spacing.edgeEdge': '7',
      'elk.layered.spacing.nodeNodeBetweenLayers': String(widths.gap),
      'elk.layered.spacing.edgeNodeBetweenLayers': '0',
      'elk.layered.spacing.edgeEdgeBetweenLayers': '0',
      'elk.layered.mergeEdges': 'true',
      'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
      'elk.layered.nodePlacement.strategy': isLarge ? 'BRANDES_KOEPF' : 'NETWORK_SIMPLEX',
      'elk.layered.thoroughness': isLarge ? '1' : '10',
    },
    children: nodes.map((node) => ({
      id: node.id,
      ...sizeOf(node, widths),
      layoutOptions: { 'elk.layered.layering.layerConstraint': node.kind === 'input' ? 'FIRST' : 'NONE' },
    })),
    // Rivals stand in one column; laying out an override would push the loser into the next.
    edges: edges
      .filter(({ kind }) => kind !== 'overrides')
      .map(({ id, from, to }) => ({ id, sources: [from], targets: [to] })),
  };
}

let running: { elk: Elk; failure: Promise<never> } | undefined;

function start() {
  const worker = new ElkWorker();
  // The library waits for ever on a worker that has died.
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      running = undefined;
      reject(new Error(event.message || 'the layout could not start'));
    });
  });
  return { elk: new ELK({ workerFactory: () => worker }), failure };
}

/** Lays the graph out in a worker. */
export async function layOut(shape: ElkNode): Promise<Layout> {
  running ??= start();
  const laidOut = await Promise.race([running.elk.layout(shape), running.failure]);
  const { width = 0, height = 0, children = [], edges = [] } = laidOut;
  const boxes = children.map(({ id, x = 0, y = 0, width = 0, height = 0 }) => [id, { x, y, width, height }] as const);
  const routes = edges.map(({ id, sections = [] }) => {
    const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
      startPoint,
      ...bendPoints,
      endPoint,
    ]);
    return [id, points] as const;
  });
  return { width, height, boxes: new Map(boxes), routes: new Map(routes) };
}
