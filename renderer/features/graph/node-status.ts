import type { Coverage } from '../../../src/cases/coverage.ts';
import type { RuleResult } from '../../../src/engine/explain/explanation.ts';
import { pushTo } from '../../../src/util/collections.ts';
import { STATUSES, type StatusName, type Tone } from '../../kit/controls/Status.tsx';
import { gapsIn } from '../../state/cases/coverage-gaps.ts';
import type { Decided } from '../../state/reasoning/reasoner.ts';
import type { GraphNode } from './model/rule-graph.ts';
import type { VisibleEdge } from './model/visible-graph.ts';

export interface NodeStatus {
  status: StatusName;
  /** The value in words, for an input that is given or a variable that is decided. */
  value?: string;
  /** Text for the node's tooltip. */
  detail?: string;
}

export type NodeStatuses = ReadonlyMap<string, NodeStatus | undefined>;

/** A node that stands for many rules shows the first of these results that any of them has. */
const RESULT_PRIORITY: RuleResult[] = ['failed', 'applied', 'open', 'overridden', 'skipped', 'not-met'];
/** A collapsed group shows the first of these that any of its variables or inputs has. */
const VARIABLE_PRIORITY: StatusName[] = ['conflict', 'failed'];
const INPUT_PRIORITY: StatusName[] = ['unknown', 'given'];

/** Gives each node's status in a decision. A node that the decision did not need has none. */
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
  return ({ name, names = [], groupKind, rules }) => {
    if (name !== undefined) return values.get(name);
    const ofValues = new Set(names.map((member) => values.get(member)?.status));
    const ofRules = new Set(rules.flatMap((id) => results.get(id) ?? []));
    const status =
      (groupKind === 'inputs' ? INPUT_PRIORITY : VARIABLE_PRIORITY).find((each) => ofValues.has(each)) ??
      RESULT_PRIORITY.find((each) => ofRules.has(each));
    return status && { status };
  };
}

const MAX_GAP_LINES = 6;

/** Gives how well the cases cover each node. A node that stands for no rule has no status. */
export function coverageStatus(coverage: Coverage): (node: GraphNode) => NodeStatus | undefined {
  const measured = new Set(coverage.rules.map(({ id }) => id));
  const allGaps = new Map(gapsIn(coverage).map((gap) => [gap.rule.id, gap]));
  return (node) => {
    const rules = node.rules.filter((id) => measured.has(id));
    if (rules.length === 0) return undefined;
    const gaps = rules.flatMap((id) => allGaps.get(id) ?? []);
    if (gaps.length === 0) return { status: 'covered' };
    const neverFired = gaps.filter(({ status }) => status === 'unfired').length === rules.length;
    const lines = gaps.flatMap(({ rule, lacks }) =>
      rules.length > 1 ? `Line ${rule.place.line}: ${lacks[0]}` : lacks,
    );
    const hidden = lines.splice(MAX_GAP_LINES);
    if (hidden.length > 0) lines.push(`And ${hidden.length} more.`);
    return { status: neverFired ? 'unfired' : 'partly-covered', detail: lines.join('\n') };
  };
}

export const nodeTone = (node: NodeStatus | undefined): Tone => (node ? STATUSES[node.status].tone : 'plain');

/** The statuses of a rule that colour its edges. */
const COLOURS_EDGES: StatusName[] = ['applied', 'decided', 'open', 'failed'];

export function edgeTone({ kind, rule }: VisibleEdge, statuses: NodeStatuses | undefined): Tone {
  if (kind === 'overrides') return 'ruled-out';
  const node = rule === undefined ? undefined : statuses?.get(rule);
  return node && COLOURS_EDGES.includes(node.status) ? nodeTone(node) : 'plain';
}

/** The text under a node's label. */
export const statusText = (node: NodeStatus | undefined, showsDecision: boolean): string | undefined =>
  node ? (node.value ?? STATUSES[node.status].word) : showsDecision ? 'Not needed' : undefined;
