import type { Run } from '../../engine/evaluation/run.ts';
import { Phrases } from '../../engine/explain/phrases.ts';
import { includesLimit, isUpperLimit, withSubjectsFirst } from '../../kb/comparisons.ts';
import { isEnsure } from '../../kb/ensures.ts';
import { expressionsIn, expressionsOf, filterAndKeysOf, isTooEarly } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Expression, Formula, Rule } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { unlessThrown } from '../../util/catching.ts';
import { capitalised } from '../../util/wording.ts';
import { TooLarge } from '../encoding/expressions.ts';
import type { Scalar } from '../encoding/symbolic.ts';
import { type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import { hasFired } from '../examples/replay.ts';
import { datedLabel } from '../examples/rule-labels.ts';
import { withShortSheetsExpanded } from '../examples/short-sheets.ts';
import { and } from '../solver/terms.ts';
import { addBranchCases } from './branch-cases.ts';
import { CaseCollector } from './case-collector.ts';
import { type EdgeCase, EdgeCases } from './edge-cases.ts';
import type { Generated } from './generated.ts';
import { factsShowing } from './shown-values.ts';
import { type Edge, edgesFinder, isRule } from './thresholds.ts';

function edgeInWords(
  phrases: Phrases,
  { value, limit, side }: Edge,
  closeness: EdgeCase['closeness'],
  isMoment: boolean,
): string {
  const direction = (isUpperLimit(side) ? ['below', 'before'] : ['above', 'after'])[Number(isMoment)];
  const position = closeness === 'at' ? 'exactly' : closeness === 'just' ? `just ${direction}` : direction;
  return `${phrases.value(value)} ${position} ${phrases.value(limit)}`;
}

/** Facts on which a rule fires and every expected variable has an answer, or why there are none. */
async function factsFiring(collector: CaseCollector, rule: Rule): Promise<JsonObject | string> {
  const shows = (run: Run) => hasFired(run, rule) && collector.isSound(run);
  const table = rule.kind === 'default' ? undefined : collector.tableFor(rule.conclusions[0]?.variable ?? '');
  const point = table?.testsOnlyInputs && table.has(rule) ? table.applies(rule) : undefined;
  const plain = table && point && point !== 'never' && collector.factsAt(table, point);
  if (plain && collector.holdsFor(plain, shows)) return plain;
  const found = await collector.findFacts(
    (encoding) => and(encoding.fires(rule), collector.soundnessIn(encoding)),
    (facts) => collector.holdsFor(facts, shows),
  );
  if (!found) return 'it never fires, or only where the rules end in a conflict or a failure';
  return 'facts' in found ? found.facts : found.reason;
}

/** The functions that rules and blocks call, and those that nothing calls. One that only serves a check or a message is neither. */
function functionsOf({ kb, program: { dependencies } }: CaseCollector): { called: Formula[]; unused: Formula[] } {
  const ofRules = [...kb.rules.flatMap(expressionsOf), ...(kb.blocks ?? []).flatMap(filterAndKeysOf)];
  const called = new Set(dependencies.calledBy(ofRules));
  const serving = new Set(dependencies.calledBy(expressionsIn({ ...kb, functions: kb.functions.filter(isEnsure) })));
  return {
    called: kb.functions.filter((formula) => called.has(formula)),
    unused: kb.functions.filter((formula) => !serving.has(formula) && !isEnsure(formula)),
  };
}

/** Cases that fire every rule, take every branch of a function and stand on both sides of every threshold. They expect what the engine gives. */
export function generate(written: CompiledKb, options: AnalysisOptions): Promise<Generated> {
  // The step beside a limit depends on whether its subject is whole, and `onOrdering` reports only the left operand.
  const kb = withSubjectsFirst(withShortSheetsExpanded(written));
  return withAnalysisContext(options, async (context) => {
    const scales = new Map<Expression, Scalar>();
    const collector = new CaseCollector(kb, context, {
      onOrdering(test, { body }) {
        if ('term' in body && body.kind !== 'text' && scales.get(test)?.term.sort !== 'Real') scales.set(test, body);
      },
    });
    const edgeCases = new EdgeCases(collector);
    const phrases = new Phrases(kb);
    const scaleOf = ({ test }: Edge) => {
      if (!scales.has(test)) unlessThrown(TooLarge, () => collector.soundnessIn(collector.encoding));
      return scales.get(test);
    };
    const ownerLabel = (owner: Rule | Formula): string =>
      isRule(owner) ? datedLabel(collector.program, owner) : (owner.title ?? labelOf(owner));
    const edgesIn = edgesFinder(kb);
    const { called, unused } = functionsOf(collector);
    const owners = [
      ...kb.rules.filter((rule) => rule.conclusions.length > 0 && !isTooEarly(rule)),
      ...called,
      ...unused,
    ];
    const rules = owners.filter(isRule);
    const bases = new Map<Rule, JsonObject | string>();
    const uncovered: string[] = [];
    const sides = { covered: 0, total: 0 };

    for (const [at, owner] of owners.entries()) {
      context.reportProgress(`Making cases for “${ownerLabel(owner)}”`, at, owners.length);
      const base = isRule(owner) ? bases.set(owner, await factsFiring(collector, owner)).get(owner) : undefined;
      for (const edge of edgesIn(owner)) {
        const found = await edgeCases.find(edge, () => scaleOf(edge), typeof base === 'object' ? base : undefined);
        // The input's own limits, or a `require`, refuse such facts.
        if (found === 'out of range') continue;
        const { kind } = scales.get(edge.test) ?? edge.limit;
        const isMoment = kind === 'date' || kind === 'datetime';
        sides.total++;
        const inWords = (closeness: EdgeCase['closeness']) => edgeInWords(phrases, edge, closeness, isMoment);
        const isFound = found && 'facts' in found;
        if (isFound) collector.add(`${capitalised(inWords(found.closeness))}, for ${ownerLabel(owner)}`, found.facts);
        const reason = isFound
          ? found.inconclusive?.reason
          : (found?.reason ?? 'that cannot come about, or never changes a result');
        if (reason === undefined) sides.covered++;
        else
          uncovered.push(
            `No case has ${inWords(includesLimit(edge.side) ? 'at' : 'just')} in “${ownerLabel(owner)}”: ${reason}.`,
          );
      }
    }
    for (const [rule, base] of bases) {
      if (typeof base !== 'object') continue;
      const showing = await factsShowing(collector, rule);
      if (showing) collector.add(ownerLabel(rule), showing);
      if (!collector.fired.has(rule)) collector.add(ownerLabel(rule), base);
    }
    const branching = await addBranchCases(collector, called, phrases);
    const idle = rules.filter((rule) => !collector.fired.has(rule));
    return {
      cases: collector.cases,
      rules: { covered: rules.length - idle.length, total: rules.length },
      sides,
      branches: branching.branches,
      uncovered: [
        ...idle.map((rule) => `No case fires “${ownerLabel(rule)}”: ${bases.get(rule)}.`),
        ...uncovered,
        ...branching.uncovered,
      ],
    };
  });
}
