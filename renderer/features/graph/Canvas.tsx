import { MiniMap, Panel, ReactFlow, useReactFlow, type Viewport } from '@xyflow/react';
import { Map as MapIcon, Maximize, Minus, Plus } from 'lucide-react';
import { type KeyboardEvent, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { EDGE_TYPES, type FlowEdge, type FlowNode, MinimapPart, NODE_TYPES } from './flow-elements.tsx';
import { pathOf } from './layout/edge-paths.ts';
import { type Box, boundsOf, centreOf, encloses } from './layout/geometry.ts';
import { type ArrowDirection, neighbourOf } from './layout/neighbours.ts';
import { nearestTo } from './layout/stable-layout.ts';
import { NodeMenu, openMenu } from './NodeMenu.tsx';
import { actionsFor } from './part-actions.ts';
import { type Drawing, request, useGraph } from './store.ts';
import { MIN_ZOOM, READABLE_ZOOM, useViewControls } from './use-view-controls.ts';

const ARROWS: Record<string, { way: ArrowDirection; x: number; y: number }> = {
  ArrowLeft: { way: 'left', x: -120, y: 0 },
  ArrowRight: { way: 'right', x: 120, y: 0 },
  ArrowUp: { way: 'up', x: 0, y: -120 },
  ArrowDown: { way: 'down', x: 0, y: 120 },
};

const MINIMAP_SIZE = { width: 132, height: 88 };

function flowOf({ graph: scene, layout, marked }: Drawing) {
  const nodes = scene.nodes.map((part): FlowNode => {
    const { x, y, width, height } = layout.boxes.get(part.id) as Box;
    const data = { part, isMarked: marked.includes(part.id) || part.id === scene.focus?.on };
    // With its size given as measured, a node keeps its lines when its data is replaced.
    return { id: part.id, type: 'part', position: { x, y }, width, height, measured: { width, height }, data };
  });
  const edges = scene.edges.map((line): FlowEdge => {
    const data = { line, ...pathOf(line, layout) };
    return {
      id: line.id,
      type: 'line',
      source: line.from,
      target: line.to,
      data,
      domAttributes: { 'aria-hidden': true },
    };
  });
  return { nodes, edges };
}

const trace = (traced: string | undefined) => useGraph.setState({ highlighted: traced });
const partAt = (target: EventTarget): string | undefined => (target as HTMLElement).dataset.part;

export function Canvas({ drawing }: { drawing: Drawing }) {
  const { graph: scene, layout } = drawing;
  const frame = useRef<HTMLDivElement>(null);
  const flow = useReactFlow();
  const camera = useViewControls(frame);
  const { nodes, edges } = useMemo(() => flowOf(drawing), [drawing]);
  const [isReady, setIsReady] = useState(false);
  const [isAllInSight, setIsAllInSight] = useState(true);
  const [wantsMinimap, setWantsMinimap] = useState<boolean>();
  const showsMinimap = wantsMinimap ?? !isAllInSight;
  /** Once the user has moved the view or changed the drawing, it stays where it is when the window is resized. */
  const isSettled = useRef<boolean>(undefined);

  const noteSight = useCallback(
    (viewport: Viewport) => {
      const sight = camera.sight(viewport);
      const boxes = useGraph.getState().drawing?.layout.boxes.values() ?? [];
      setIsAllInSight(encloses(sight, boundsOf([...boxes])));
      useGraph.setState({ viewCentre: centreOf(sight) });
    },
    [camera],
  );

  const goTo = useCallback((id: string | undefined) => {
    const button = frame.current?.querySelector<HTMLElement>(`[data-part="${CSS.escape(id ?? '')}"]`);
    button?.focus({ preventScroll: true });
    return !!button;
  }, []);

  useEffect(() => {
    if (!isReady) return;
    const { resetsView: isFresh, target, layout } = drawing;
    const isFramed = isFresh || isSettled.current === undefined;
    isSettled.current = !isFramed;
    if (isFramed) camera.fit(READABLE_ZOOM);
    else if (target) camera.bring(target, READABLE_ZOOM);
    noteSight(flow.getViewport());

    const { wantsKeyboard, viewCentre: middle } = useGraph.getState();
    if (!wantsKeyboard) return;
    const wanted = target ?? nearestTo(middle, layout.boxes.keys(), layout);
    // The library puts new parts on the page a moment after it is given them.
    let waiting = requestAnimationFrame(function arrive() {
      const isElsewhere = document.activeElement !== document.body && !document.activeElement?.closest('.graph');
      if (isElsewhere || goTo(wanted)) useGraph.setState(({ requests }) => ({ wantsKeyboard: requests.length > 0 }));
      else waiting = requestAnimationFrame(arrive);
    });
    return () => cancelAnimationFrame(waiting);
  }, [drawing, isReady, camera, flow, noteSight, goTo]);

  useEffect(() => {
    if (!isReady || !frame.current) return;
    const observer = new ResizeObserver(() => {
      if (!useGraph.getState().drawing) return;
      if (!isSettled.current) camera.fit(READABLE_ZOOM);
      noteSight(flow.getViewport());
    });
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, [isReady, camera, flow, noteSight]);

  const byHand = (move: () => void) => () => {
    isSettled.current = true;
    move();
  };
  const zooms = [
    { label: 'Zoom in', keys: ['+', '='], icon: <Plus />, run: byHand(camera.zoomIn) },
    { label: 'Zoom out', keys: ['-'], icon: <Minus />, run: byHand(camera.zoomOut) },
    { label: 'Fit the whole graph', keys: ['0'], icon: <Maximize />, run: byHand(() => camera.fit(MIN_ZOOM)) },
  ];

  function actionFor({ key, shiftKey, target }: KeyboardEvent): (() => unknown) | undefined {
    const arrow = ARROWS[key];
    if (arrow && shiftKey) return byHand(() => camera.pan(arrow));
    if (key === 'Escape' && scene.focus) return () => request({ kind: 'focus', focus: undefined });
    const zoom = zooms.find(({ keys }) => keys.includes(key));
    const part = scene.nodes.find(({ id }) => id === partAt(target));
    if (zoom || !part) return zoom?.run;
    if (arrow) return () => goTo(neighbourOf(part.id, arrow.way, scene.edges, layout));
    if (key.toUpperCase() === 'M') return () => openMenu(part.id, target as Element);
    return actionsFor(part).find((action) => action.key === key.toUpperCase())?.run;
  }

  return (
    <div ref={frame} className="canvas">
      <svg className="spoken" aria-hidden="true">
        <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0,0L8,4L0,8z" className="arrow" />
        </marker>
      </svg>
      <ReactFlow<FlowNode, FlowEdge>
        aria-label="Parts of the graph. The arrow keys move between them, and M opens a part’s menu."
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        minZoom={MIN_ZOOM}
        maxZoom={2}
        panOnScroll
        zoomOnDoubleClick={false}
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
          if (event) isSettled.current = true;
        }}
        onMoveEnd={(_, viewport) => noteSight(viewport)}
        onNodeMouseEnter={(_, { id }) => trace(id)}
        onNodeMouseLeave={() => trace(undefined)}
        onKeyDown={(event) => {
          const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event);
          if (!action) return;
          event.preventDefault();
          action();
        }}
        onFocus={({ target }) => {
          const id = partAt(target);
          if (id === undefined) return;
          useGraph.setState({ tabStop: id, highlighted: id });
          // A part must not slide from under the pointer between the press and the click.
          if (target.matches(':focus-visible')) camera.bring(id);
        }}
        onBlur={() => trace(undefined)}
      >
        <Panel position="top-right" className="zoom">
          {zooms.map(({ label, keys, icon, run }) => (
            <button
              key={label}
              type="button"
              className="icon-button"
              aria-label={label}
              title={`${label} (${keys[0]})`}
              onClick={run}
            >
              {icon}
            </button>
          ))}
          <button
            type="button"
            className="icon-button"
            aria-label="Show the minimap"
            title="Show the minimap"
            aria-pressed={showsMinimap}
            onClick={() => setWantsMinimap(!showsMinimap)}
          >
            <MapIcon />
          </button>
        </Panel>
        {showsMinimap && (
          <MiniMap
            ariaLabel="Minimap"
            {...MINIMAP_SIZE}
            nodeComponent={MinimapPart}
            maskStrokeWidth={1.5}
            pannable
            onPointerDown={() => {
              isSettled.current = true;
            }}
            onClick={(_, { x, y }) => void flow.setCenter(x, y, { zoom: flow.getZoom() })}
          />
        )}
      </ReactFlow>
      <NodeMenu goTo={goTo} />
    </div>
  );
}
