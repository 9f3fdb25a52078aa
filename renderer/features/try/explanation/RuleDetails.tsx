import type { ConditionExplanation, RuleExplanation, ValueRead } from '../../../../src/engine/explain/explanation.ts';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { Message, Paragraph } from '../../../kit/controls/Message.tsx';
import { PagedList } from '../../../kit/controls/Paged.tsx';
import { Status } from '../../../kit/controls/Status.tsx';
import { showPlace, showQuote } from '../../../state/navigation.ts';

const CONDITION_STATUS = { true: 'met', false: 'not-met', unknown: 'unknown', failed: 'failed' } as const;

function Values({ seen }: { seen: ValueRead[] }) {
  return seen.map(({ name, label, value }) => (
    <span key={name} className="seen">
      {label}: <strong>{value}</strong>
    </span>
  ));
}

function Conditions({ conditions }: { conditions: ConditionExplanation[] }) {
  return (
    <PagedList className="conditions" items={conditions} first={30}>
      {({ sentence, result, moot, seen, parts }) => (
        <>
          <Status name={moot ? 'moot' : CONDITION_STATUS[result]} iconOnly />
          <div className={moot && 'soft'}>
            {sentence} <Values seen={seen} />
            {parts && <Conditions conditions={parts} />}
          </div>
        </>
      )}
    </PagedList>
  );
}

/** One rule: what it did, each condition with the value it saw, and the words it came from. */
export function RuleDetails({ rule }: { rule: RuleExplanation }) {
  const { result, sentence, message, place, conditions, calculation, definitions, sources } = rule;
  return (
    <li className="rule-details">
      <Status name={result} />
      <div>
        <p>
          <Message text={sentence} />{' '}
          <LinkButton onClick={() => showPlace(place)}>
            {place.file ?? 'Rules'}, line {place.line}
          </LinkButton>
        </p>
        {message && <p className="because">{message}</p>}
        {conditions.length > 0 && <Conditions conditions={conditions} />}
        {calculation && (
          <p>
            {calculation.sentence} <Values seen={calculation.seen} />
          </p>
        )}
        {definitions?.map((definition) => (
          <Paragraph key={definition} className="soft" text={definition} />
        ))}
        {[...new Map(sources.map((source) => [`${source.file} ${source.quote}`, source]))].map(([key, source]) => (
          <button key={key} type="button" className="quote" onClick={() => showQuote(source, place)}>
            “{source.quote}” <cite>{source.file}</cite>
          </button>
        ))}
      </div>
    </li>
  );
}
