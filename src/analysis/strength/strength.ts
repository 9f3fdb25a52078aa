import type { CompiledKb } from '../../kb/model.ts';
import { counted } from '../../util/wording.ts';
import { type AnalysisOptions, withAnalysisContext } from '../examples/context.ts';
import { withBudget } from '../limits.ts';
import { type CasesToJudge, type SlipFinding, type Strength, slipInWords } from './report.ts';
import { settleSlips, sortedOut } from './settle.ts';
import { SlipAnalysis } from './slip-analysis.ts';
import type { Slip } from './slips.ts';

function finding({ kind, place, lead, instead }: Slip, about: Partial<SlipFinding> & Pick<SlipFinding, 'standing'>) {
  const found = { kind, place, lead, instead, ...about };
  return { ...found, message: slipInWords(found) };
}

/** Makes each small slip in the rules, and finds those that no confirmed case notices. */
export function strength(kb: CompiledKb, given: CasesToJudge, options: AnalysisOptions): Promise<Strength> {
  const { cases, tolerance, reading } = given;
  const { budget, seconds } = withBudget(options);
  return withAnalysisContext({ ...options, seconds }, (context) =>
    context.solver.limitedTo(budget, async () => {
      const analysis = new SlipAnalysis(kb, cases, { today: options.today, tolerance, reading }, context);
      const { noticers, untried, failing } = analysis.noticedByCases();
      const missed = analysis.slips.all.filter((slip) => !noticers.has(slip) && !untried.has(slip));
      const settled = await settleSlips(analysis, missed, budget);
      const { counting, harmless } = sortedOut(analysis.slips.all, settled);
      const slips = counting.flatMap((slip): SlipFinding | [] => {
        const [noticer, result] = [noticers.get(slip), settled.get(slip)];
        if (noticer) return noticer.generated ? finding(slip, { standing: 'unconfirmed', case: noticer.name }) : [];
        if (result?.is === 'found') return finding(slip, { standing: 'unnoticed', facts: result.facts });
        if (result?.is !== 'inconclusive') return finding(slip, { standing: 'untried' });
        return finding(slip, { standing: 'unsettled', reason: result.reason, bounded: result.bounded });
      });
      const left =
        failing.length > 0
          ? [`A case that fails notices nothing, which leaves out ${counted(failing.length, 'case')}.`]
          : [];
      return {
        total: counting.length,
        noticed: counting.filter((slip) => noticers.has(slip)).length,
        harmless,
        slips,
        notes: [...left, ...analysis.slips.notes],
      };
    }),
  );
}
