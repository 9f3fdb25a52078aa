import {
  type Edge,
  type EdgeProps,
  Handle,
  type MiniMapNodeProps,
  type Node,
  type NodeProps,
  Position,
} from '@xyflow/react';
import { Ellipsis, Minus, SquarePlus } from 'lucide-react';
import { useShallow } from 'zustand/react/shallow';
import { STATUSES, Status } from '../../kit/controls/Status.tsx';
import { NODE_KIND_WORDS } from './model/rule-graph.ts';
import { captionOf, type VisibleEdge, type VisibleNode } from './model/visible-graph.ts';
import { openMenu } from './NodeMenu.tsx';
import { edgeTone, type NodeStatus, statusText } from './node-status.ts';
import { actionsFor } from './part-actions.ts';
import { request, useGraph } from './store.ts';

export type FlowNode = Node<{ part: VisibleNode; isMarked: boolean }, 'part'>;
export type FlowEdge = Edge<{ line: VisibleEdge; path: string; hasArrow: boolean }, 'line'>;

const toneOf = (light: NodeStatus | undefined) => (light ? STATUSES[light.status].tone : 'plain');

// Each part and line watches its own light, so a new fact redraws only those that it changes.
function PartBox({ data: { part, isMarked } }: NodeProps<FlowNode>) {
  const { id, kind, label, text, overrides, rulesGroup: ownRules } = part;
  const light = useGraph(useShallow(({ statuses: lights }) => lights?.get(id)));
  const isIdle = useGraph(({ showsDecision: showsIdle }) => showsIdle && !light);
  const isCurrent = useGraph(({ tabStop: current }) => current === id);
  const state = statusText(light, isIdle);
  const overriding = overrides.length > 0 && `Overrides ${overrides.map((loser) => `“${loser}”`).join(', ')}`;
  const inside = kind === 'group' && `${part.caption}; click to expand`;
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <button
        type="button"
        className="part"
        tabIndex={isCurrent ? 0 : -1}
        data-part={id}
        data-kind={kind}
        data-tone={toneOf(light)}
        data-idle={isIdle}
        data-marked={isMarked}
        aria-expanded={kind === 'group' ? false : undefined}
        aria-label={`${NODE_KIND_WORDS[kind]} ${label}${state ? `: ${state}` : ''}`}
        title={[light?.value ? `${label}: ${light.value}` : label, text, inside, overriding, light?.detail]
          .filter(Boolean)
          .join('\n')}
        onClick={() => actionsFor(part)[0]?.run()}
        onContextMenu={(event) => {
          event.preventDefault();
          openMenu(id, event.currentTarget);
        }}
      >
        {kind === 'group' && <SquarePlus />}
        <span className="part-label">{label}</span>
        <span className="part-state">
          {light && light.value === undefined ? (
            <Status name={light.status} />
          ) : (
            <span className="part-value">{state}</span>
          )}
          <span className="part-caption">{captionOf(part)}</span>
        </span>
      </button>
      {ownRules && (
        <button
          type="button"
          className="part-tool part-collapse"
          tabIndex={-1}
          aria-label={`Collapse ${ownRules.label}`}
          title={`Collapse “${ownRules.label}”`}
          onClick={() => request({ kind: 'collapse', id: ownRules.id })}
        >
          <Minus />
        </button>
      )}
      <button
        type="button"
        className="part-tool part-more"
        tabIndex={-1}
        aria-label={`More for ${label}`}
        title="Focus, collapse and more (M)"
        onClick={({ currentTarget }) => openMenu(id, currentTarget)}
      >
        <Ellipsis />
      </button>
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </>
  );
}

function LinePath({ data }: EdgeProps<FlowEdge>) {
  const { line, path, hasArrow } = data as NonNullable<typeof data>;
  const tone = useGraph(({ statuses: lights }) => edgeTone(line, lights));
  const isTraced = useGraph(({ highlighted: traced }) => traced === line.from || traced === line.to);
  return (
    <path
      d={path}
      className="line"
      data-kind={line.kind}
      data-tone={tone}
      data-traced={isTraced}
      markerEnd={hasArrow ? 'url(#arrow)' : undefined}
    />
  );
}

export function MinimapPart({ id, x, y, width, height }: MiniMapNodeProps) {
  const tone = useGraph(({ statuses: lights }) => toneOf(lights?.get(id)));
  return <rect className="minimap-part" data-tone={tone} x={x} y={y} width={width} height={height} />;
}

export const NODE_TYPES = { part: PartBox };
export const EDGE_TYPES = { line: LinePath };
