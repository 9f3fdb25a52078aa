import type { Coverage } from '../../../src/cases/coverage.ts';
import type { RuleResult } from '../../../src/engine/explain/explanation.ts';
import { groupBy } from '../../../src/util/collections.ts';
import { counted } from '../../../src/util/wording.ts';
import { STATUSES, type StatusName, type Tone } from '../../kit/controls/Status.tsx';
import { gapsIn } from '../../state/cases/coverage-gaps.ts';
import { ruleResultsOf } from '../../state/reasoning/rule-results.ts';
import type { Decided } from '../../state/try/answer.ts';
import type { ListResult } from '../../state/try/item-results.ts';
import type { NodeStatus } from './model/rule-graph.ts';
import type { VisibleEdge, VisibleNode } from './model/visible-graph.ts';

export type NodeStatuses = ReadonlyMap<string, NodeStatus | undefined>;

/** A node that stands for many rules shows the first of these results that any of them has. */
const RESULT_PRIORITY: RuleResult[] = ['failed', 'applied', 'open', 'overridden', 'skipped', 'not-met'];
/** A group shows the first of these that any of its variables or inputs has. */
const FAULTS: StatusName[] = ['conflict', 'failed'];
const VALUE_PRIORITY: StatusName[] = ['undetermined', 'decided', 'none'];
const INPUT_PRIORITY: StatusName[] = ['unknown', 'given'];

/** A field of items shows the first of these that any item has. */
const FIELD_PRIORITY: StatusName[] = ['conflict', 'failed', 'undetermined', 'decided', 'none'];
const MAX_ITEM_LINES = 8;

const shareOf = (count: number, all: number): string => `${count} of ${counted(all, 'item')}`;

/** What every node of a list shows while it has no items to count. */
const withoutItems = ({ gap }: ListResult): NodeStatus =>
  gap ? { status: gap } : { status: 'none', value: 'No items' };

function fieldStatus(list: ListResult, variable: string): NodeStatus {
  const at = list.variables.indexOf(variable);
  const fields = list.items.flatMap(({ label: item, fields }) => (fields[at] ? { ...fields[at], item } : []));
  const byStatus = groupBy(fields, ({ status }): StatusName => status);
  const status = FIELD_PRIORITY.find((each) => byStatus.has(each) || each === list.gap);
  const alike = status && byStatus.get(status);
  if (!status || !alike) return withoutItems(list);
  const lines = fields
    .slice(0, MAX_ITEM_LINES)
    .map((field) => `${field.item}: ${field.status === 'decided' ? field.value : STATUSES[field.status].word}`);
  if (fields.length > lines.length) lines.push(`And ${fields.length - lines.length} more.`);
  const detail = lines.join('\n');
  const yes = alike.filter(({ value }) => value === 'yes').length;
  if (alike.every(({ value }) => value === 'yes' || value === 'no'))
    return { status, value: 'yes', share: shareOf(yes, fields.length), detail };
  // The other items are settled too, as none, so "Worked out" would make them seem open.
  const isForSome = status === 'decided' && alike.length < fields.length;
  return { status, ...(isForSome && { value: 'Has a value' }), share: shareOf(alike.length, fields.length), detail };
}

function valueStatuses({ explanation, lists }: Decided): Map<string, NodeStatus> {
  const values = new Map<string, NodeStatus>();
  for (const { name, status, value } of explanation.variables)
    values.set(name, status === 'decided' ? { status, value } : { status });
  // These come second, since a list that is unknown also has an entry for the fields of its items.
  for (const { name, given, value } of explanation.facts) {
    const isKnown = given || value !== 'unknown';
    values.set(name, isKnown ? { status: 'given', value: given ? value : `assumed: ${value}` } : { status: 'unknown' });
  }
  for (const list of lists) {
    const whole = values.get(list.name);
    if (whole?.value && list.items.length > 0) whole.value = counted(list.items.length, 'item');
    for (const variable of list.variables) values.set(variable, fieldStatus(list, variable));
  }
  return values;
}

/** Gives each node's status in a decision. A node that the decision did not need has none. */
export function decisionStatus(answer: Decided): (node: VisibleNode) => NodeStatus | undefined {
  const values = valueStatuses(answer);
  const results = groupBy(ruleResultsOf(answer), ({ rule }) => rule.id);
  return function statusOf({
    name,
    names = [],
    head,
    groupKind,
    rules,
    each,
    conclusion,
    outcome,
  }): NodeStatus | undefined {
    if (outcome) return outcome;
    if (name !== undefined) return values.get(name);
    const ofValues = new Set(names.map((member) => values.get(member)?.status));
    const fault = FAULTS.find((one) => ofValues.has(one));
    if (head && !fault) return statusOf({ ...head, overrides: [] });
    const priority = groupKind === 'rules' ? [] : [...VALUE_PRIORITY, ...(rules.length > 0 ? [] : INPUT_PRIORITY)];
    const ofValue = fault ?? priority.find((one) => ofValues.has(one));
    const list = answer.lists.find((candidate) => candidate.name === each?.list);
    if (ofValue === 'decided' && groupKind === 'block' && list)
      return { status: ofValue, value: counted(list.items.length, 'item') };
    if (ofValue) return { status: ofValue };
    const byResult = groupBy(
      rules.flatMap((id) => results.get(id) ?? []),
      ({ rule }) => rule.result,
    );
    const status = RESULT_PRIORITY.find((result) => byResult.has(result));
    if (!list) return status && { status };
    if (list.items.length === 0) return groupKind || values.has(conclusion ?? '') ? withoutItems(list) : undefined;
    // An item counts once, however many of a table's rows have this result for it.
    const items = new Set(status && byResult.get(status)?.map(({ item }) => item));
    const count = list.items.filter((item) => items.has(item)).length;
    return status && { status, ...(count > 0 && { share: shareOf(count, list.items.length) }) };
  };
}

const MAX_GAP_LINES = 6;

/** Gives how well the cases cover each node. A node that stands for no rule has no status. */
export function coverageStatus(coverage: Coverage): (node: VisibleNode) => NodeStatus | undefined {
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
export function statusText(node: NodeStatus | undefined, showsDecision: boolean): string | undefined {
  if (!node) return showsDecision ? 'Not needed' : undefined;
  // Beside a rule's "Fired", "Decided" would seem another thing that a rule can do.
  const word = node.status === 'decided' ? 'Worked out' : STATUSES[node.status].word;
  return `${node.value ?? word}${node.share ? `: ${node.share}` : ''}`;
}

/** For the tooltip of a box that shows no value. */
export const STATUS_MEANINGS: Partial<Record<StatusName, string>> = {
  applied: 'Fired: its conditions hold, and it counts.',
  decided: 'Worked out: the values in this box are settled.',
  open: 'Open: it waits for an unknown fact.',
  overridden: 'Overridden: an exception applies instead.',
  skipped: 'Passed over: another rule gave the value first.',
};
