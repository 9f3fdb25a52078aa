import { MiniMap, Panel, ReactFlow, useOptionsStore, useReactFlow, ViewportPortal } from '@xyflow/react';
import { Map as MapIcon, Maximize, Minus, Plus } from 'lucide-react';
import { type KeyboardEvent, useEffect, useMemo } from 'react';
import { IconButton } from '../../kit/controls/Button.tsx';
import type { Drawing } from './drawing.ts';
import { EDGE_TYPES, flowElementsOf, MinimapNode, NODE_TYPES } from './flow-elements.tsx';
import { stepItem } from './items.ts';
import { type ArrowDirection, neighbourOf } from './layout/neighbours.ts';
import { actionsFor, focusNode, NodeMenu, openMenu } from './NodeMenu.tsx';
import { endFocus, goBack, isUpToDate, useGraph } from './store.ts';
import { useViewControls } from './use-view-controls.ts';

/** `x` and `y` are how far the drawing moves when the key is pressed with Shift. */
const ARROWS: Record<string, { direction: ArrowDirection; x: number; y: number }> = {
  ArrowLeft: { direction: 'left', x: 120, y: 0 },
  ArrowRight: { direction: 'right', x: -120, y: 0 },
  ArrowUp: { direction: 'up', x: 0, y: 120 },
  ArrowDown: { direction: 'down', x: 0, y: -120 },
};

const MIN_ZOOM = 0.02;
const MINIMAP_SIZE = { width: 132, height: 88 };

const highlight = (highlighted?: string) => useGraph.setState({ highlighted });
const nodeIdAt = (target: EventTarget): string | undefined => (target as HTMLElement).dataset.part;

/** Moves the keyboard focus into a new drawing if the user asked for it from the graph. Returns a way to cancel. */
function focusTarget(): (() => void) | undefined {
  const { wantsKeyboard, tabStop: id } = useGraph.getState();
  if (!wantsKeyboard) return undefined;
  // React Flow renders new nodes a moment after it is given them.
  let frame = requestAnimationFrame(function tryFocus() {
    const isElsewhere = document.activeElement !== document.body && !document.activeElement?.closest('.graph');
    if (isElsewhere || focusNode(id)) useGraph.setState((state) => ({ wantsKeyboard: !isUpToDate(state) }));
    else frame = requestAnimationFrame(tryFocus);
  });
  return () => cancelAnimationFrame(frame);
}

export function Canvas({ drawing }: { drawing: Drawing }) {
  const { graph, layout, trail, focus } = drawing;
  const { frame } = layout;
  const flow = useReactFlow();
  const panBy = useOptionsStore((options) => options.panBy);
  const { isReady, fit, bringIntoView, recordView, pin, showsMinimap, toggleMinimap } = useViewControls(drawing);
  const elements = useMemo(() => flowElementsOf(drawing), [drawing]);
  useEffect(() => (isReady ? focusTarget() : undefined), [drawing, isReady]);

  const userMove = (move: () => void) => () => {
    pin();
    move();
  };
  const zooms = [
    { label: 'Zoom in', keys: ['+', '='], icon: Plus, run: userMove(flow.zoomIn) },
    { label: 'Zoom out', keys: ['-'], icon: Minus, run: userMove(flow.zoomOut) },
    { label: 'Fit the whole graph', keys: ['0'], icon: Maximize, run: userMove(() => fit(MIN_ZOOM)) },
  ];

  function actionForKey({ key, shiftKey, target }: KeyboardEvent): (() => unknown) | undefined {
    const arrow = ARROWS[key];
    if (arrow && shiftKey) return userMove(() => panBy(arrow));
    if ((key === 'Escape' || key === 'Backspace') && trail.length > 1) return goBack;
    if (key === 'Escape' && focus) return endFocus;
    if (key === 'PageDown' || key === 'PageUp') return () => stepItem(key === 'PageDown' ? 1 : -1, true);
    const zoom = zooms.find(({ keys }) => keys.includes(key));
    const node = graph.nodes.find(({ id }) => id === nodeIdAt(target));
    if (zoom || !node) return zoom?.run;
    if (arrow) return () => focusNode(neighbourOf(node.id, arrow.direction, graph.edges, layout));
    if (key.toUpperCase() === 'M') return () => openMenu(node.id, target as Element);
    return actionsFor(node).find((action) => action.key === key.toUpperCase())?.run;
  }

  return (
    <div className="canvas">
      <svg className="spoken" aria-hidden="true">
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="7"
          markerHeight="7"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0,0L8,4L0,8z" fill="var(--ink-soft)" />
        </marker>
      </svg>
      <ReactFlow
        aria-label="Parts of the graph. The arrow keys move between them, and M opens a part’s menu."
        {...elements}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        minZoom={MIN_ZOOM}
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
        onMove={(userEvent) => userEvent && pin()}
        onMoveEnd={recordView}
        onNodeMouseEnter={(_, { id }) => highlight(id)}
        onNodeMouseLeave={() => highlight()}
        onKeyDown={(event) => {
          const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionForKey(event);
          if (!action) return;
          event.preventDefault();
          action();
        }}
        onFocus={({ target }) => {
          const id = nodeIdAt(target);
          if (id === undefined) return;
          useGraph.setState({ tabStop: id, highlighted: id });
          // Only for the keyboard: a node must not move from under the pointer in the middle of a click.
          if (target.matches(':focus-visible')) bringIntoView(id);
        }}
        onBlur={() => highlight()}
      >
        {frame && (
          <ViewportPortal>
            <div
              className="open-group"
              style={{ left: frame.x, top: frame.y, width: frame.width, height: frame.height }}
            />
          </ViewportPortal>
        )}
        <Panel position="top-right" className="zoom">
          {zooms.map(({ label, keys, icon, run }) => (
            <IconButton key={label} icon={icon} label={label} title={`${label} (${keys[0]})`} onClick={run} />
          ))}
          <IconButton icon={MapIcon} label="Show the minimap" aria-pressed={showsMinimap} onClick={toggleMinimap} />
        </Panel>
        {showsMinimap && (
          <MiniMap
            ariaLabel="Minimap"
            {...MINIMAP_SIZE}
            nodeComponent={MinimapNode}
            maskStrokeWidth={1.5}
            pannable
            onPointerDown={pin}
            onClick={(_, { x, y }) => flow.setCenter(x, y, { zoom: flow.getZoom() })}
          />
        )}
      </ReactFlow>
      <NodeMenu />
    </div>
  );
}
