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

/** The room that a label has on one line, going by the average width of a letter. */
const LETTER = 7.1;
const PADDING = 24;

function sizeOf({ label, name }: GraphNode): { width: number; height: number } {
  const width = name === undefined ? 196 : 156;
  return { width, height: label.length * LETTER > width - PADDING ? 60 : 44 };
}

/** All that a layout depends on: while this stays the same, so does the drawing. */
export function shapeOf({ nodes, edges }: RuleGraph): ElkNode {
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
      'elk.spacing.edgeEdge': '4',
      'elk.layered.spacing.nodeNodeBetweenLayers': '52',
      'elk.layered.spacing.edgeNodeBetweenLayers': '0',
      'elk.layered.spacing.edgeEdgeBetweenLayers': '0',
      'elk.layered.mergeEdges': 'true',
      'elk.layered.nodePlacement.strategy': 'SIMPLE',
      'elk.layered.thoroughness': nodes.length > 80 ? '1' : '10',
    },
    children: nodes.map((node) => ({
      id: node.id,
      ...sizeOf(node),
      layoutOptions: { 'elk.layered.layering.layerConstraint': node.kind === 'input' ? 'FIRST' : 'NONE' },
    })),
    // Rivals stand in one column; laying out an override would push the loser into the next.
    edges: edges
      .filter(({ kind }) => kind !== 'overrides')
      .map(({ id, from, to }) => ({ id, sources: [from], targets: [to] })),
  };
}

let elk: Elk | undefined;

/** Lays the graph out in a worker. */
export async function layOut(shape: ElkNode): Promise<Layout> {
  elk ??= new ELK({ workerFactory: () => new ElkWorker() });
  const { width = 0, height = 0, children = [], edges = [] } = await elk.layout(shape);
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
