// The nodes and edges that React Flow renders. Each reads its own status, so a new fact redraws only those it changes.
import type { Edge, EdgeProps, MiniMapNodeProps, Node, NodeProps } from '@xyflow/react';
import { Handle, Position } from '@xyflow/react';
import { Ellipsis, SquarePlus } from 'lucide-react';
import { useShallow } from 'zustand/react/shallow';
import { IconButton } from '../../kit/controls/Button.tsx';
import { STATUSES } from '../../kit/controls/Status.tsx';
import './flow-elements.css';
import type { Drawing } from './drawing.ts';
import { linesIn } from './layout/box-size.ts';
import { pathOf } from './layout/edge-paths.ts';
import type { Box } from './layout/geometry.ts';
import { fullLabel, NODE_KIND_WORDS } from './model/rule-graph.ts';
import { captionOf, type VisibleEdge, type VisibleNode } from './model/visible-graph.ts';
import { actionsFor, openMenu } from './NodeMenu.tsx';
import { edgeTone, nodeTone, STATUS_MEANINGS, statusText } from './node-status.ts';
import { useGraph } from './store.ts';

type FlowNode = Node<{ node: VisibleNode; lines: number; isMarked: boolean }>;
type FlowEdge = Edge<{ edge: VisibleEdge; path: string; hasArrow: boolean }>;

export function flowElementsOf({ graph, layout, focus, revealed }: Drawing) {
  const nodes = graph.nodes.map((node): FlowNode => {
    const { x, y, ...size } = layout.boxes.get(node.id) as Box;
    const isMarked = node.id === revealed || (node.head ?? node).id === focus?.on;
    const data = { node, lines: linesIn(node, size.height), isMarked };
    // Without `measured`, React Flow drops a node's edges whenever the node's data is replaced.
    return { id: node.id, type: 'part', position: { x, y }, ...size, measured: size, data };
  });
  const edges = graph.edges.map((edge): FlowEdge => {
    const { id, from: source, to: target } = edge;
    const data = { edge, ...pathOf(edge, layout) };
    return { id, type: 'line', source, target, data, domAttributes: { 'aria-hidden': true } };
  });
  return { nodes, edges };
}

const MAX_CONTENTS = 8;

function NodeBox({ data: { node, lines, isMarked } }: NodeProps<FlowNode>) {
  const { id, kind, label, text, overrides, band, head, contents, outside } = node;
  const status = useGraph(useShallow(({ statuses }) => statuses?.get(id)));
  const isUnneeded = useGraph(({ showsDecision }) => showsDecision && !status);
  const isTabStop = useGraph(({ tabStop }) => tabStop === id);
  const state = statusText(status, isUnneeded);
  const tooltip = [
    status?.value ? `${label}: ${state}` : label,
    status && !status.value && STATUS_MEANINGS[status.status],
    kind === 'rule' && node.caption,
    head?.text ?? text,
    overrides.length > 0 && `Overrides ${overrides.map((loser) => `“${loser}”`).join(', ')}`,
    status?.detail,
    contents && `Click to open its ${node.caption}:`,
    ...(contents?.slice(0, MAX_CONTENTS).map((member) => `• ${member}`) ?? []),
    contents && contents.length > MAX_CONTENTS && '…',
  ];
  const Icon = status && status.value === undefined && STATUSES[status.status].icon;
  const caption = <span className="part-caption">{captionOf(node)}</span>;
  const isCaptionAbove = band && node.each;
  const shortState = state?.replace(/( of \d+) items?$/, '$1');
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <button
        type="button"
        className="part column"
        tabIndex={isTabStop ? 0 : -1}
        data-part={id}
        data-kind={head?.kind ?? kind}
        data-tone={nodeTone(status)}
        data-unneeded={isUnneeded}
        data-marked={isMarked}
        data-outside={outside?.side}
        aria-expanded={kind === 'group' ? false : undefined}
        aria-label={`${NODE_KIND_WORDS[kind]} ${fullLabel(node)}${state ? `: ${state}` : ''}`}
        title={tooltip.filter(Boolean).join('\n')}
        onClick={() => actionsFor(node)[0]?.run()}
        onContextMenu={(event) => {
          event.preventDefault();
          openMenu(id, event.currentTarget);
        }}
      >
        {band && (
          <span className="part-band row wraps">
            <span className="truncated">{band}</span>
            {isCaptionAbove && caption}
          </span>
        )}
        <span className="part-label" style={{ WebkitLineClamp: lines }}>
          {label}
        </span>
        <span className="part-foot row">
          <span className="part-state row wraps">
            {Icon ? (
              <span className="status">
                <Icon />
                <span className="truncated">{shortState}</span>
              </span>
            ) : (
              <span className="part-value truncated">{shortState}</span>
            )}
            {!isCaptionAbove && caption}
          </span>
          {kind === 'group' && <SquarePlus />}
        </span>
      </button>
      <IconButton
        icon={Ellipsis}
        label={`More for ${label}`}
        title="Focus and more (M)"
        className="part-tool part-more"
        tabIndex={-1}
        onClick={({ currentTarget }) => openMenu(id, currentTarget)}
      />
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </>
  );
}

function EdgeLine({ data }: EdgeProps<FlowEdge>) {
  const { edge, path, hasArrow } = data as NonNullable<typeof data>;
  const tone = useGraph(({ statuses }) => edgeTone(edge, statuses));
  const isHighlighted = useGraph(({ highlighted }) => highlighted === edge.from || highlighted === edge.to);
  const className = isHighlighted ? 'line highlighted' : 'line';
  const marker = hasArrow ? 'url(#arrow)' : undefined;
  return (
    <path
      d={path}
      className={className}
      data-kind={edge.kind}
      data-tone={tone}
      data-implied={edge.isImplied}
      markerEnd={marker}
    />
  );
}

export function MinimapNode({ id, x, y, width, height }: MiniMapNodeProps) {
  const tone = useGraph(({ statuses }) => nodeTone(statuses?.get(id)));
  return <rect className="minimap-part" data-tone={tone} x={x} y={y} width={width} height={height} />;
}

export const NODE_TYPES = { part: NodeBox };
export const EDGE_TYPES = { line: EdgeLine };
