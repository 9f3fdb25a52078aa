import { KnowledgeBase } from '../../../src/engine/knowledge-base.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { dismiss, notify } from '../../kit/controls/notices.tsx';
import { saveDecisionReport } from '../../state/download.ts';
import { useProject } from '../../state/project/store.ts';
import { settledReasoning, useReasoning } from '../../state/reasoning/store.ts';
import { goalOf } from '../../state/try/question.ts';
import { useTry } from '../../state/try/store.ts';
import { factsToKeep } from './case-from-facts.ts';

async function save(): Promise<void> {
  dismiss('report');
  try {
    const { decisionReport } = await import('../../../src/formats/exporting/decision-report.ts');
    const { rules, answer } = await settledReasoning();
    if (!rules || answer?.kind !== 'decided') throw new Error('Try has no decision.');
    const [{ kb }, { entries, asked, currentDate }] = [rules, useTry.getState()];
    const facts = factsToKeep(kb, entries, currentDate);
    const decision = new KnowledgeBase(kb).decide(facts, { goal: asked && goalOf(asked, kb) });
    const name = kb.name ?? useProject.getState().project?.name ?? 'rules';
    await saveDecisionReport(`${name} decision ${currentDate}`, decisionReport(decision, name, currentDate));
  } catch (error) {
    notify('report', 'bad', `No report was saved. ${messageOf(error)}`);
  }
}

export function SaveReport() {
  const answer = useReasoning((state) => state.answer);
  // A hypothesis that is still open has nothing to report, and its two offers need the whole line.
  if (answer?.kind === 'decided' && answer.isHypothesis && answer.message === 'MISSING_VALUES') return null;
  return <LinkButton label="Save report" disabled={answer?.kind !== 'decided'} onClick={save} />;
}
