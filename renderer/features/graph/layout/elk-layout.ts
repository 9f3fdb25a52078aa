import ELK, { type ELK as Elk, type ElkEdgeSection, type ElkNode } from 'elkjs/lib/elk-api.js';
import ElkWorker from 'elkjs/lib/elk-worker.min.js?worker';
import { isFlowEdge, type RuleGraph } from '../model/rule-graph.ts';
import { type GraphLayout, isInput, sizeOf, widthsFor } from './geometry.ts';

function toElkGraph(
  { nodes, edges }: RuleGraph,
  widths: GraphLayout['widths'],
  before: GraphLayout | undefined,
): ElkNode {
  const isLarge = nodes.length > 60 || edges.length > 150;
  // Competing rules belong in one column. Given a priority edge, ELK would move the loser into the next.
  const flowEdges = edges.filter(isFlowEdge);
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
      // Nodes that were drawn before keep their order from top to bottom.
      'elk.layered.crossingMinimization.semiInteractive': String(before !== undefined),
    },
    children: nodes.map((node) => {
      const previous = before?.boxes.get(node.id);
      const layoutOptions = {
        'elk.layered.layering.layerConstraint': isInput(node) ? 'FIRST' : 'NONE',
        ...(previous && { 'elk.position': `(${previous.x},${previous.y})` }),
      };
      return { id: node.id, ...sizeOf(node, widths), layoutOptions };
    }),
    edges: flowEdges.map(({ id, from, to }) => ({ id, sources: [from], targets: [to] })),
  };
}

let running: { elk: Elk; failure: Promise<never> } | undefined;

function startWorker() {
  const worker = new ElkWorker();
  // ELK never answers if its worker dies, so each layout races against this promise.
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      running = undefined;
      reject(new Error(event.message || 'the layout could not start'));
    });
  });
  return { elk: new ELK({ workerFactory: () => worker }), failure };
}

/** Lays the graph out from left to right with ELK, in a worker. */
export async function layOut(graph: RuleGraph, before?: GraphLayout): Promise<GraphLayout> {
  running ??= startWorker();
  const widths = widthsFor(graph);
  const laidOut = await Promise.race([running.elk.layout(toElkGraph(graph, widths, before)), running.failure]);
  const { children = [], edges = [] } = laidOut;
  const boxes = children.map(({ id, x = 0, y = 0, width = 0, height = 0 }) => [id, { x, y, width, height }] as const);
  const pointsOf = ({ startPoint, bendPoints = [], endPoint }: ElkEdgeSection) => [startPoint, ...bendPoints, endPoint];
  const routes = edges.map(({ id, sections = [] }) => [id, sections.flatMap(pointsOf)] as const);
  return { widths, boxes: new Map(boxes), routes: new Map(routes) };
}
