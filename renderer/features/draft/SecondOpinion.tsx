import { MessagesSquare, Sparkles } from 'lucide-react';
import type { ResponsibleRule, VersionComparison } from '../../../src/analysis/diff/difference.ts';
import { chatPrompt } from '../../../src/draft/prompts/prompts.ts';
import { isActive, type Review } from '../../../src/draft/review/review.ts';
import { usageInWords } from '../../../src/draft/review/summary.ts';
import { counted } from '../../../src/util/wording.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { Differences } from '../../kit/results/Differences.tsx';
import { WorkStatus } from '../../kit/results/WorkStatus.tsx';
import { THOROUGH } from '../../state/analysis/analyse.ts';
import {
  askChatAgain,
  askModelAgain,
  compareDrafts,
  compareDraftsTask,
  type Opinion,
  secondDraftTask,
  takeSecondReply,
  useOpinion,
} from './analyses.ts';
import { ChatExchange } from './ChatDialog.tsx';
import { reportFailure } from './decisions.ts';

const FOUND_IN: Record<ResponsibleRule['change'], string> = {
  removed: 'In this draft',
  added: 'In the second',
  changed: 'In both, differently',
  same: 'In both',
};

function verdictOn({ same, differences }: VersionComparison): string {
  if (same) return 'The two drafts are proved to decide alike. They could still share a mistake.';
  if (same === null) return 'No difference was found, but it is not proved that there is none.';
  return differences.length > 0
    ? 'The drafts differ. Check these cases against the policy.'
    : 'The drafts accept different facts.';
}

function SecondChat() {
  const { chat, pasted } = useOpinion();
  if (!chat) return null;
  const context = chat.store.read();
  const prompt = chatPrompt(context, chat.ask);
  return (
    <ChatExchange
      key={prompt}
      title="Second opinion from a chat window"
      ask={chat.ask}
      prompt={prompt}
      clauses={context.draft.policy.clauses.length}
      advice="Use a new chat, which has not seen the first draft."
      pasted={pasted}
      onPaste={(text) => useOpinion.setState({ pasted: text })}
      take={takeSecondReply}
      onCancel={() => useOpinion.setState({ chat: undefined })}
    />
  );
}

function SecondDraft({ drafting: { draft }, review }: Opinion) {
  const proposals = review.entries.filter((entry) => entry.state === 'proposed' && isActive(entry));
  const failing = proposals.filter((entry) => entry.failing).length;
  return (
    <>
      {!review.kb && <Note tone="bad">The second draft has errors, so it cannot be compared. Ask again.</Note>}
      <details>
        <summary>
          The second draft: {counted(proposals.length, 'statement')}
          {failing > 0 && `, ${failing} failing`}, by {draft.writer}
          {draft.usage.output > 0 && ` · ${usageInWords(draft.usage)}`}
        </summary>
        <pre className="second-draft">{proposals.map(({ text }) => text).join('\n\n')}</pre>
      </details>
    </>
  );
}

export function SecondOpinion({ review }: { review: Review }) {
  const opinion = useOpinion((state) => state.opinion);
  const isAsking = secondDraftTask.use(({ stage }) => stage === 'running');
  const compared = compareDraftsTask.use(({ result }) => result);
  return (
    <section className="analysis-result" aria-label="Second opinion">
      <h3>Second opinion</h3>
      <p className="soft">
        Has the policy drafted again without sight of these rules, and shows cases on which the two drafts differ.
      </p>
      <fieldset className="example-bar" disabled={isAsking || !review.kb}>
        <Button icon={Sparkles} label="Ask a model" onClick={askModelAgain} />
        <Button icon={MessagesSquare} label="Ask in a chat window…" onClick={() => reportFailure(askChatAgain())} />
      </fieldset>
      <WorkStatus work={secondDraftTask} />
      <WorkStatus work={compareDraftsTask} />
      {compared && (
        <>
          <strong role="status">{verdictOn(compared.comparison)}</strong>
          <Differences
            {...compared}
            names={{ before: 'this draft', after: 'the second opinion' }}
            ruleOf={({ change, label }) => (
              <>
                <span className="soft">{FOUND_IN[change]}:</span> {label}
              </>
            )}
            onTryHarder={() => compareDrafts(compared.kbs.before, compared.kbs.after, THOROUGH)}
          />
        </>
      )}
      {opinion && <SecondDraft {...opinion} />}
      <SecondChat />
    </section>
  );
}
