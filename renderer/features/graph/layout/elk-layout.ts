import ELK, { type ELK as Elk, type ElkNode } from 'elkjs/lib/elk-api.js';
import ElkWorker from 'elkjs/lib/elk-worker.min.js?worker';
import { isPriorityEdge, type RuleGraph } from '../model/rule-graph.ts';
import { type Layout, sizeOf, type Widths, widthsFor } from './geometry.ts';

function shapeOf({ nodes, edges }: RuleGraph, widths: Widths, before: Layout | undefined): ElkNode {
  const isLarge = nodes.length > 60 || edges.length > 150;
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
      // Parts that were drawn before keep their order from top to bottom.
      'elk.layered.crossingMinimization.semiInteractive': String(before !== undefined),
    },
    children: nodes.map((node) => {
      const was = before?.boxes.get(node.id);
      const isFirst = node.kind === 'input' || node.groupKind === 'inputs';
      const layoutOptions = {
        'elk.layered.layering.layerConstraint': isFirst ? 'FIRST' : 'NONE',
        ...(was && { 'elk.position': `(${was.x},${was.y})` }),
      };
      return { id: node.id, ...sizeOf(node, widths), layoutOptions };
    }),
    // Rivals stand in one column; laying out an override would push the loser into the next.
    edges: edges
      .filter((edge) => !isPriorityEdge(edge))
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
export async function layOut(graph: RuleGraph, before?: Layout): Promise<Layout> {
  running ??= start();
  const widths = widthsFor(graph);
  const laidOut = await Promise.race([running.elk.layout(shapeOf(graph, widths, before)), running.failure]);
  const { children = [], edges = [] } = laidOut;
  const boxes = children.map(({ id, x = 0, y = 0, width = 0, height = 0 }) => [id, { x, y, width, height }] as const);
  const routes = edges.map(({ id, sections = [] }) => {
    const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
      startPoint,
      ...bendPoints,
      endPoint,
    ]);
    return [id, points] as const;
  });
  return { widths, boxes: new Map(boxes), routes: new Map(routes) };
}
