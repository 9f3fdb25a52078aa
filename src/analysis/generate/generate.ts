import type { Run } from '../../engine/evaluation/run.ts';
import { Phrases, ruleLabel, ruleName } from '../../engine/explain/phrases.ts';
import { includesLimit, isUpperLimit, withSubjectsFirst } from '../../kb/comparisons.ts';
import { isEnsure } from '../../kb/ensures.ts';
import type { JsonObject } from '../../kb/json.ts';

import type { CompiledKb, Expression, Formula, Rule } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { unlessThrown } from '../../util/catching.ts';
import { capitalised } from '../../util/wording.ts';
import { TooLarge } from '../encoding/expressions.ts';
import type { Scalar } from '../encoding/symbolic.ts';
import { type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import { hasFired } from '../examples/replay.ts';
import { and } from '../solver/terms.ts';
import { CaseCollector } from './case-collector.ts';
import { type EdgeCase, EdgeCases } from './edge-cases.ts';
import type { Generated } from './generated.ts';
import { type Edge, edgesIn, isRule } from './thresholds.ts';

const ownerLabel = (owner: Rule | Formula): string =>
  isRule(owner) ? ruleLabel(owner) : (owner.title ?? labelOf(owner));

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
  const result = await collector.findToShow(() => and(collector.encoding.fires(rule), collector.soundness), shows);
  if (result.is === 'found')
    return collector.simplifier.simplify(result.facts, (facts) => (collector.holdsFor(facts, shows) ? 0 : undefined));
  return result.is === 'inconclusive'
    ? result.reason
    : 'it never fires, or only where the rules end in a conflict or a failure';
}

/** Cases that fire every rule and stand on both sides of every threshold. They expect what the engine gives. */
export function generate(written: CompiledKb, options: AnalysisOptions): Promise<Generated> {
  // The step beside a limit depends on whether its subject is whole, and `onOrdering` reports only the left operand.
  const kb = withSubjectsFirst(written);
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
      if (!scales.has(test)) unlessThrown(TooLarge, () => collector.soundness);
      return scales.get(test);
    };
    const owners = [
      ...kb.rules.filter(({ conclusions }) => conclusions.length > 0),
      ...kb.functions.filter((formula) => !isEnsure(formula)),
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
        // The input's own limits refuse such facts.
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
    for (const [rule, base] of bases)
      if (typeof base === 'object' && !collector.fired.has(rule)) collector.add(ruleLabel(rule), base);
    const idle = rules.filter((rule) => !collector.fired.has(rule));
    return {
      cases: collector.cases,
      rules: { covered: rules.length - idle.length, total: rules.length },
      sides,
      uncovered: [...idle.map((rule) => `No case fires ${ruleName(rule)}: ${bases.get(rule)}.`), ...uncovered],
    };
  });
}
