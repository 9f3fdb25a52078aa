import { type Edge, type EdgeProps, Handle, type Node, type NodeProps, Position, useReactFlow } from '@xyflow/react';
import type { FocusEvent } from 'react';
import { STATUSES, Status, type Tone } from '../design/Status.tsx';
import { showPlace } from '../workspace/navigation.ts';
import type { Light } from './lighting.ts';
import type { GraphEdge, GraphNode } from './rule-graph.ts';

export type FlowNode = Node<
  { node: GraphNode; light: Light | undefined; isIdle: boolean; overrides: string[] },
  'part'
>;
export type FlowEdge = Edge<
  { path: string; kind: GraphEdge['kind']; tone: Tone; hasArrow: boolean; isTraced: boolean },
  'line'
>;

const KINDS: Record<GraphNode['kind'], string> = {
  input: 'Input',
  variable: 'Step',
  output: 'Output',
  rule: 'Rule',
  default: 'Rule',
  table: 'Table',
  group: 'Group',
};

function Part({ data: { node, light, isIdle, overrides }, ...at }: NodeProps<FlowNode>) {
  const flow = useReactFlow();
  const { kind, label, text, place } = node;
  const status = light && STATUSES[light.status];
  const overriding = overrides.length > 0 && `Overrides ${overrides.map((loser) => `“${loser}”`).join(', ')}`;
  const state = light?.value ?? status?.word ?? (isIdle ? 'Not needed' : undefined);
  const caption = kind === 'table' ? `table, ${node.caption}` : overriding ? 'overrides' : node.caption;

  const follow = ({ currentTarget }: FocusEvent<HTMLElement>) => {
    if (!currentTarget.matches(':focus-visible')) return;
    const centre = [at.positionAbsoluteX + (at.width ?? 0) / 2, at.positionAbsoluteY + (at.height ?? 0) / 2] as const;
    void flow.setCenter(...centre, { zoom: flow.getZoom() });
  };
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <button
        type="button"
        className="part"
        data-kind={kind}
        data-tone={status?.tone ?? 'plain'}
        data-idle={isIdle}
        aria-label={`${KINDS[kind]} ${label}${state ? `: ${state}` : ''}`}
        title={[light?.value ? `${label}: ${light.value}` : label, text, overriding, light?.detail]
          .filter(Boolean)
          .join('\n')}
        onFocus={follow}
        onClick={() => place && showPlace(place)}
      >
        <span className="part-label">{label}</span>
        <span className="part-state">
          {light && light.value === undefined ? (
            <Status name={light.status} />
          ) : (
            <span className="part-value">{state}</span>
          )}
          <span className="part-caption">{caption}</span>
        </span>
      </button>
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </>
  );
}

function Line({ data }: EdgeProps<FlowEdge>) {
  return (
    <path
      d={data?.path}
      className="line"
      data-kind={data?.kind}
      data-tone={data?.tone}
      data-traced={data?.isTraced}
      markerEnd={data?.hasArrow ? 'url(#arrow)' : undefined}
    />
  );
}

export const NODE_TYPES = { part: Part };
export const EDGE_TYPES = { line: Line };
