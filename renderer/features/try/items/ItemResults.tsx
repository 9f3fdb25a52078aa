import { ChevronDown, ChevronRight } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { isWithin } from '../../../../src/data/values/names.ts';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { Paragraph } from '../../../kit/controls/Message.tsx';
import { Status } from '../../../kit/controls/Status.tsx';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { namesAt } from '../../../state/try/item-names.ts';
import type { FieldResult } from '../../../state/try/item-results.ts';
import { FactLink, useInputs } from '../navigation/FactLink.tsx';
import { useTryLayout } from '../navigation/layout-store.ts';
import { listHolding, showWhy } from './find-item.ts';
import './items.css';

function Waiting({ needs: { fact, others }, item }: { needs: NonNullable<FieldResult['needs']>; item: string }) {
  const inputs = useInputs();
  const isOwn = isWithin(fact, item) && !fact.includes('[', item.length);
  return (
    <span className="waiting">
      Needs <FactLink path={fact} label={isOwn ? namesAt(inputs, fact).own : undefined} />
      {others > 0 && ` and ${others} more`}
    </span>
  );
}

function Fields({ fields, item, isWorking }: { fields: FieldResult[]; item: string; isWorking?: boolean }) {
  return fields.map(({ path, label, status, value, needs, problem }) => (
    <div key={path} className="item-value" data-working={isWorking}>
      <dt>{label}</dt>
      <dd>
        {status === 'decided' && <strong title={value}>{value}</strong>}
        {status !== 'decided' && (needs ? <Waiting needs={needs} item={item} /> : <Status name={status} />)}
      </dd>
      {problem && (
        <dd className="item-problem">
          <Paragraph className="fact-problem" text={problem} />
        </dd>
      )}
    </div>
  ));
}

/** What the rules conclude for one item of the form. It is nothing if the question does not rest on the item. */
export function ItemResults({ path }: { path: string }) {
  const list = useReasoning(({ answer }) => listHolding(answer, path));
  const working = useReasoning((state) => state.working);
  const showsWorking = useTryLayout((state) => state.showsWorking);
  const item = list?.items.find((each) => each.path === path);
  const hasAnswer = useReasoning(({ answer }) => answer?.kind === 'decided');
  // The results keep their room while there are none, or the field that is being typed in would move.
  const height = useRef(0);
  const box = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (hasAnswer) height.current = box.current?.offsetHeight ?? 0;
  });
  if (!hasAnswer && height.current > 0) {
    return (
      <p className="item-results soft small" data-tone="plain" style={{ height: height.current }}>
        No results for now.
      </p>
    );
  }
  if (!item || item.fields.length + item.messages.length === 0) return null;
  const { label, fields, messages } = item;
  // Where no field of the item is a result, its working is all that there is to show.
  const hasResults = fields.some(({ isResult }) => isResult);
  const results = fields.filter(({ isResult }) => isResult || !hasResults);
  const steps = fields.filter(({ isResult }) => !isResult && hasResults);
  const isBroken = fields.some(({ problem }) => problem);
  return (
    <fieldset
      ref={box}
      className="item-results follows-edits"
      aria-label="Results"
      aria-busy={working}
      data-tone={isBroken ? 'bad' : results.some(({ needs }) => needs) ? 'open' : 'known'}
    >
      <dl>
        <Fields fields={steps.filter(({ problem }) => showsWorking || problem)} item={path} isWorking />
        <Fields fields={results} item={path} />
      </dl>
      {messages.map((message) => (
        <p key={message} className="because">
          {message}
        </p>
      ))}
      <div className="item-links row small">
        {steps.length > 0 && (
          <LinkButton
            icon={showsWorking ? ChevronDown : ChevronRight}
            label="Working"
            aria-expanded={showsWorking}
            onClick={() => useTryLayout.setState({ showsWorking: !showsWorking })}
          />
        )}
        <LinkButton label="Why?" aria-label={`Why? Explain ${label}`} onClick={() => showWhy(path)} />
      </div>
    </fieldset>
  );
}
