import { useState } from 'react';
import { byRelevance, type VariableExplanation } from '../../../../src/engine/explain/explanation.ts';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { Message } from '../../../kit/controls/Message.tsx';
import { Paged } from '../../../kit/controls/Paged.tsx';
import { Status } from '../../../kit/controls/Status.tsx';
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
          {(rule) => <RuleDetails key={`${rule.item} ${rule.id}`} rule={rule} />}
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

export function Variables({ variables }: { variables: VariableExplanation[] }) {
  // With many rules, the variables share a budget, so that about as much is drawn however many there are.
  const first = variables.slice(0, FIRST_VARIABLES);
  const shown = first.reduce((sum, { rules }) => sum + rules.length, 0) > 100 ? first.length : 1;
  return (
    <ul>
      <Paged items={variables} first={FIRST_VARIABLES}>
        {(variable) => (
          <VariableDetails key={variable.name} variable={variable} first={Math.min(12, Math.ceil(40 / shown))} />
        )}
      </Paged>
    </ul>
  );
}
