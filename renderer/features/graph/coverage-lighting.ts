import type { Coverage } from '../../../src/cases/coverage.ts';
import { gapsIn } from '../../state/cases/coverage-gaps.ts';
import type { GraphNode } from './model/rule-graph.ts';
import type { NodeStatus } from './node-status.ts';

const LACKS_TOLD = 6;

/** How well the cases try each node. One that stands for no rule has no light. */
export function coverageStatus(coverage: Coverage): (node: GraphNode) => NodeStatus | undefined {
  const measured = new Set(coverage.rules.map(({ id }) => id));
  const gaps = new Map(gapsIn(coverage).map((gap) => [gap.rule.id, gap]));
  return (node) => {
    const rules = node.rules.filter((id) => measured.has(id));
    if (rules.length === 0) return undefined;
    const own = rules.flatMap((id) => gaps.get(id) ?? []);
    if (own.length === 0) return { status: 'covered' };
    const unfired = own.filter(({ status }) => status === 'unfired').length;
    const lacks = own.flatMap((gap) => (rules.length > 1 ? `Line ${gap.rule.place.line}: ${gap.lacks[0]}` : gap.lacks));
    const more = lacks.length > LACKS_TOLD ? [`And ${lacks.length - LACKS_TOLD} more.`] : [];
    return {
      status: unfired === rules.length ? 'unfired' : 'partly-covered',
      detail: [...lacks.slice(0, LACKS_TOLD), ...more].join('\n'),
    };
  };
}
