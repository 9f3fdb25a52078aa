import type { RuleResult } from '../../../src/engine/explain/explanation.ts';
import { pushTo } from '../../../src/util/graph.ts';
import { STATUSES, type StatusName, type Tone } from '../../kit/controls/Status.tsx';
import type { Decided } from '../../state/reasoning/reasoner.ts';
import type { GraphNode } from './model/rule-graph.ts';
import type { VisibleEdge } from './model/visible-graph.ts';

export interface NodeStatus {
  status: StatusName;
  /** In words, for an input that is given or a variable that is decided. */
  value?: string;
  /** More about it, for a tooltip. */
  detail?: string;
}

/** A node that stands for many rules shows the result that matters most. */
const WEIGHT: RuleResult[] = ['failed', 'applied', 'open', 'overridden', 'skipped', 'not-met'];

/** Collapsing a group must not hide these. */
const TROUBLE: StatusName[] = ['conflict', 'failed'];
const OF_INPUTS: StatusName[] = ['unknown', 'given'];

/** How each node fared. A node that does not bear on the question has no light. */
export function decisionStatus({ explanation }: Decided): (node: GraphNode) => NodeStatus | undefined {
  const values = new Map<string, NodeStatus>();
  const results = new Map<string, RuleResult[]>();
  for (const { name, given, value } of explanation.facts) {
    values.set(name, given ? { status: 'given', value } : { status: 'unknown' });
  }
  for (const { name, status, value, rules } of explanation.variables) {
    values.set(name, status === 'decided' ? { status, value } : { status });
    for (const { id, result } of rules) pushTo(results, id, result);
  }
  return ({ name, names = [], groupKind: holds, rules }) => {
    if (name !== undefined) return values.get(name);
    const inside = new Set(names.map((member) => values.get(member)?.status));
    const telling = (holds === 'inputs' ? OF_INPUTS : TROUBLE).find((status) => inside.has(status));
    if (telling) return { status: telling };
    const found = new Set(rules.flatMap((id) => results.get(id) ?? []));
    const status = WEIGHT.find((result) => found.has(result));
    return status && { status };
  };
}

export type NodeStatuses = ReadonlyMap<string, NodeStatus | undefined>;

/** A line takes the tone of its rule. One that stands for the lines of a group may not be that of the rule that fired. */
export function edgeTone({ kind, rule }: VisibleEdge, lights: NodeStatuses | undefined): Tone {
  if (kind === 'overrides') return 'ruled-out';
  const status = rule === undefined ? undefined : lights?.get(rule)?.status;
  return status && ['applied', 'decided', 'open', 'failed'].includes(status) ? STATUSES[status].tone : 'plain';
}

/** What a part says under its label. */
export const statusText = (light: NodeStatus | undefined, isIdle: boolean): string | undefined =>
  light ? (light.value ?? STATUSES[light.status].word) : isIdle ? 'Not needed' : undefined;
