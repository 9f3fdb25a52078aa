import { MessageSquareText } from 'lucide-react';
import { memo, useDeferredValue, useState } from 'react';
import { byRelevance, type VariableExplanation } from '../../../../src/engine/explain/explanation.ts';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { Empty } from '../../../kit/controls/Empty.tsx';
import { Message } from '../../../kit/controls/Message.tsx';
import { Paged, PagedList } from '../../../kit/controls/Paged.tsx';
import { Status } from '../../../kit/controls/Status.tsx';
import { showDetail } from '../../../state/navigation.ts';
import type { Decided } from '../../../state/reasoning/reasoner.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import './explanation.css';
import { RuleDetails } from './RuleDetails.tsx';

/** How many conditions of one variable are drawn at first. A row of a wide table has dozens. */
const MOST_CONDITIONS = 60;

function VariableDetails({ variable, first }: { variable: VariableExplanation; first: number }) {
  const { sentence, status, rules } = variable;
  const [showsRest, setShowsRest] = useState(false);
  const ordered = rules.toSorted(byRelevance);
  const relevant = ordered.filter(({ result }) => result !== 'not-met' && result !== 'skipped');
  // When no rule applied, the reasons why not are all there is to show.
  const rest = relevant.length === 0 ? 0 : ordered.length - relevant.length;
  const fitting = Math.ceil(MOST_CONDITIONS / (ordered[0]?.conditions.length || 1));
  return (
    <li className="explanation-part">
      <h3>
        <Status name={status} iconOnly />
        <span>
          <Message text={sentence} />
        </span>
      </h3>
      <ul>
        <Paged items={rest === 0 || showsRest ? ordered : relevant} first={Math.min(first, fitting)}>
          {(rule) => <RuleDetails key={rule.id} rule={rule} />}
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

const Details = memo(function Details({ answer: { explanation } }: { answer: Decided }) {
  // With many rules, the variables share a budget, so that about as much is drawn however many there are.
  const first = explanation.variables.slice(0, FIRST_VARIABLES);
  const shown = first.reduce((sum, { rules }) => sum + rules.length, 0) > 100 ? first.length : 1;
  const given = explanation.facts.filter((fact) => fact.given);
  return (
    <>
      <ul>
        <Paged items={explanation.variables} first={FIRST_VARIABLES}>
          {(variable) => (
            <VariableDetails key={variable.name} variable={variable} first={Math.min(12, Math.ceil(40 / shown))} />
          )}
        </Paged>
      </ul>
      {given.length > 0 && (
        <section className="explanation-part" aria-label="Given facts">
          <h3>Given facts</h3>
          <PagedList className="given" items={given} first={50}>
            {({ label, value }) => (
              <>
                <span className="soft">{label}:</span> {value}
              </>
            )}
          </PagedList>
        </section>
      )}
    </>
  );
});

/** A new explanation is drawn between keystrokes, and the old one is marked out of date until then. */
function Explanation({ answer }: { answer: Decided }) {
  const working = useReasoning((state) => state.working);
  const deferred = useDeferredValue<Decided | null>(answer, null);
  return (
    <div className="explanation follows-edits" aria-busy={working || deferred !== answer}>
      {deferred && <Details answer={deferred} />}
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
