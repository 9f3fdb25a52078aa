import { MessageSquareText } from 'lucide-react';
import { memo, useDeferredValue, useState } from 'react';
import { byRelevance, type VariableExplanation } from '../../../../src/engine/explain/explanation.ts';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { Empty } from '../../../kit/controls/Empty.tsx';
import { Message } from '../../../kit/controls/Message.tsx';
import { Paged } from '../../../kit/controls/Paged.tsx';
import { Status } from '../../../kit/controls/Status.tsx';
import { showDetail } from '../../../state/navigation.ts';
import type { Decided } from '../../../state/reasoning/reasoner.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import './explanation.css';
import { RuleStory } from './RuleStory.tsx';

/** The rows of a wide table have dozens each, so fewer of those are drawn at first. */
const MOST_CONDITIONS = 60;

function VariableStory({
  account: { sentence, status, rules },
  first,
}: {
  account: VariableExplanation;
  first: number;
}) {
  const [showsRest, setShowsRest] = useState(false);
  const ordered = rules.toSorted(byRelevance);
  const bearing = ordered.filter(({ result }) => result !== 'not-met' && result !== 'skipped');
  // When no rule applied, why not is the whole story.
  const rest = bearing.length === 0 ? 0 : ordered.length - bearing.length;
  const fitting = Math.ceil(MOST_CONDITIONS / (ordered[0]?.conditions.length || 1));
  return (
    <li className="story">
      <h3>
        <Status name={status} iconOnly />
        <span>
          <Message text={sentence} />
        </span>
      </h3>
      <ul>
        <Paged items={rest === 0 || showsRest ? ordered : bearing} first={Math.min(first, fitting)}>
          {(rule) => <RuleStory key={rule.id} rule={rule} />}
        </Paged>
        {rest > 0 && (
          <li className="more">
            <LinkButton aria-expanded={showsRest} onClick={() => setShowsRest(!showsRest)}>
              {showsRest ? 'Hide' : 'Show'} {rest === 1 ? 'the rule that does' : `the ${rest} rules that do`} not apply
            </LinkButton>
          </li>
        )}
      </ul>
    </li>
  );
}

const FIRST_VARIABLES = 20;

const Stories = memo(function Stories({ answer: { explanation } }: { answer: Decided }) {
  // About as much is drawn however many variables there are.
  const first = explanation.variables.slice(0, FIRST_VARIABLES);
  const shown = first.reduce((sum, { rules }) => sum + rules.length, 0) > 100 ? first.length : 1;
  const given = explanation.facts.filter((fact) => fact.given);
  return (
    <>
      <ul>
        <Paged items={explanation.variables} first={FIRST_VARIABLES}>
          {(account) => (
            <VariableStory key={account.name} account={account} first={Math.min(12, Math.ceil(40 / shown))} />
          )}
        </Paged>
      </ul>
      {given.length > 0 && (
        <section className="story" aria-label="Given facts">
          <h3>Given facts</h3>
          <ul className="given">
            <Paged items={given} first={50}>
              {({ name, label, value }) => (
                <li key={name}>
                  <span className="soft">{label}:</span> {value}
                </li>
              )}
            </Paged>
          </ul>
        </section>
      )}
    </>
  );
});

/** A new explanation is drawn between keystrokes, and the old one is marked out of date until then. */
function Explanation({ answer }: { answer: Decided }) {
  const working = useReasoning((state) => state.working);
  const drawn = useDeferredValue<Decided | null>(answer, null);
  return (
    <div className="explanation follows-edits" aria-busy={working || drawn !== answer}>
      {drawn && <Stories answer={drawn} />}
    </div>
  );
}

export function ExplanationView() {
  const answer = useReasoning((state) => state.answer);
  if (!answer) return null;
  if (answer.kind === 'decided' && answer.explanation.variables.length > 0) return <Explanation answer={answer} />;
  return (
    <Empty icon={MessageSquareText} title="Nothing to explain yet">
      <p>
        {answer.kind === 'decided' && 'Write a rule, and the reasons for its answer appear here.'}
        {answer.kind === 'refused' && <Message text={answer.reason} />}
        {answer.kind === 'rules-have-errors' && (
          <>
            The rules have errors. <LinkButton label="Show problems" onClick={() => showDetail('problems')} />
          </>
        )}
      </p>
    </Empty>
  );
}
