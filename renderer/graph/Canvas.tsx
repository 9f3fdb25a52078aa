import { Panel, ReactFlow, useReactFlow } from '@xyflow/react';
import { Maximize, Minus, Plus } from 'lucide-react';
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { lastCoverage, useCases } from '../cases/store.ts';
import { coverageLighting } from '../coverage/lighting.ts';
import { STATUSES, type Tone } from '../design/Status.tsx';
import { useReasoning } from '../reasoning/store.ts';
import { useNavigation } from '../workspace/navigation.ts';
import type { Box } from './layout.ts';
import { type Light, lighting } from './lighting.ts';
import { EDGE_TYPES, type FlowEdge, type FlowNode, NODE_TYPES } from './parts.tsx';
import { archPath, bowPath, smoothPath } from './paths.ts';
import type { Drawing } from './use-layout.ts';

/** Below this the labels are too small to read, so a larger graph opens in part. */
const READABLE_ZOOM = 0.78;
const MIN_ZOOM = 0.05;
const MARGIN = 14;

function toneOfLine(rule: Light | undefined): Tone {
  return rule && ['applied', 'decided', 'open', 'failed'].includes(rule.status) ? STATUSES[rule.status].tone : 'plain';
}

function useParts({ graph, layout }: Drawing, isLit: boolean, traced: string | undefined) {
  const answer = useReasoning((state) => state.answer);
  const showsCoverage = useNavigation(({ graphMode }) => graphMode === 'coverage');
  const coverage = useCases((state) => (showsCoverage && !state.working ? lastCoverage(state) : undefined));
  const lights = useMemo(() => {
    if (!isLit) return undefined;
    const lightOf = showsCoverage
      ? coverage && coverageLighting(coverage)
      : answer?.kind === 'decided' && lighting(answer);
    if (!lightOf) return undefined;
    return new Map(graph.nodes.map((node) => [node.id, lightOf(node)]));
  }, [graph, answer, isLit, showsCoverage, coverage]);

  const nodes = useMemo(() => {
    const labels = new Map(graph.nodes.map(({ id, label }) => [id, label]));
    const overriding = graph.edges.filter(({ kind }) => kind === 'overrides');
    return graph.nodes.map((node): FlowNode => {
      const { x, y, width, height } = layout.boxes.get(node.id) as Box;
      const light = lights?.get(node.id);
      const overrides = overriding.filter(({ from }) => from === node.id).map(({ to }) => labels.get(to) ?? to);
      const data = { node, light, overrides, isIdle: lights !== undefined && !light && !showsCoverage };
      // With its size given as measured, a node keeps its lines when its data is replaced.
      return { id: node.id, type: 'part', position: { x, y }, width, height, measured: { width, height }, data };
    });
  }, [graph, layout, lights, showsCoverage]);

  const edges = useMemo(
    () =>
      graph.edges.map(({ id, from, to, kind }): FlowEdge => {
        const ends = [layout.boxes.get(from), layout.boxes.get(to)] as [Box, Box];
        const bend = kind === 'overrides' ? bowPath : ends[0].x > ends[1].x ? archPath : undefined;
        const path = bend ? bend(...ends) : smoothPath(layout.routes.get(id) ?? []);
        const tone = kind === 'overrides' ? 'ruled-out' : toneOfLine(lights?.get(kind === 'reads' ? to : from));
        const data = { path, kind, tone, hasArrow: bend !== undefined, isTraced: traced === from || traced === to };
        return { id, type: 'line', source: from, target: to, data, domAttributes: { 'aria-hidden': true } };
      }),
    [graph, layout, lights, traced],
  );
  return { nodes, edges };
}

export function Canvas({ drawing, isLit }: { drawing: Drawing; isLit: boolean }) {
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const [traced, setTraced] = useState<string>();
  const [isReady, setIsReady] = useState(false);
  const { nodes, edges } = useParts(drawing, isLit, traced);
  const { width, height, boxes } = drawing.layout;
  const [last] = [...boxes.values()].sort((a, b) => b.x - a.x);
  const conclusionY = last ? last.y + last.height / 2 : 0;
  /** Once the user has moved the view, it stays where they put it. */
  const movedOn = useRef<string>(undefined);

  const fit = useCallback(
    (leastZoom: number) => {
      const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
      const whole = Math.min(1.1, (clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
      const zoom = Math.max(leastZoom, whole);
      // What does not fit is cut from the left, so the conclusion is always in view.
      const x = Math.min((clientWidth - width * zoom) / 2, clientWidth - MARGIN - width * zoom);
      const spare = clientHeight - height * zoom;
      const centred = clientHeight / 2 - conclusionY * zoom;
      const y = spare >= 0 ? spare / 2 : Math.min(MARGIN, Math.max(spare - MARGIN, centred));
      void flow.setViewport({ x, y, zoom });
    },
    [flow, width, height, conclusionY],
  );

  useEffect(() => {
    if (!isReady || !frame.current) return;
    const observer = new ResizeObserver(() => movedOn.current !== drawing.subject && fit(READABLE_ZOOM));
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, [fit, isReady, drawing.subject]);

  const byHand = (move: () => unknown) => () => {
    movedOn.current = drawing.subject;
    move();
  };
  return (
    <div ref={frame} className="canvas">
      <svg className="spoken" aria-hidden="true">
        <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0,0L8,4L0,8z" className="arrow" />
        </marker>
      </svg>
      <ReactFlow<FlowNode, FlowEdge>
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        minZoom={MIN_ZOOM}
        maxZoom={2}
        panOnScroll
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
        onInit={() => setIsReady(true)}
        onMove={(event) => {
          if (event) movedOn.current = drawing.subject;
        }}
        onNodeMouseEnter={(_, { id }) => setTraced(id)}
        onNodeMouseLeave={() => setTraced(undefined)}
      >
        <Panel position="top-right" className="zoom">
          <button type="button" className="icon-button" aria-label="Zoom in" onClick={byHand(() => flow.zoomIn())}>
            <Plus />
          </button>
          <button type="button" className="icon-button" aria-label="Zoom out" onClick={byHand(() => flow.zoomOut())}>
            <Minus />
          </button>
          <button
            type="button"
            className="icon-button"
            aria-label="Fit the whole graph"
            onClick={byHand(() => fit(MIN_ZOOM))}
          >
            <Maximize />
          </button>
        </Panel>
      </ReactFlow>
    </div>
  );
}
