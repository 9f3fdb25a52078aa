import { Check, ListChecks, X } from 'lucide-react';
import { inWords } from '../../../src/data/values/in-words.ts';
import type { Review, ReviewedExample } from '../../../src/draft/review/review.ts';
import { clausesInWords } from '../../../src/draft/review/summary.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { withItemFields } from '../../../src/kb/item-fields.ts';
import type { JsonObject } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { counted } from '../../../src/util/wording.ts';
import { Button, LinkButton } from '../../kit/controls/Button.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { Status } from '../../kit/controls/Status.tsx';
import { useAttempt } from '../../kit/controls/use-attempt.ts';
import { useCases } from '../../state/cases/store.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import { judgeCase, keepCases, reportFailure } from './decisions.ts';
import { showClauses } from './selection.ts';

function Values({ title, values, kb }: { title: string; values: JsonObject; kb: CompiledKb | undefined }) {
  const fields = kb ? withItemFields(kb) : [];
  return (
    <p className="example-values row wraps">
      <span className="soft">{title}</span>
      {Object.entries(values).map(([name, value]) => (
        <span key={name} className="seen">
          {findFact(fields, name)?.label ?? labelOf({ name })}:{' '}
          <strong>{inWords(value, findFact(fields, name)?.field)}</strong>
        </span>
      ))}
    </p>
  );
}

function ExampleCard({ example, kb }: { example: ReviewedExample; kb: CompiledKb | undefined }) {
  const { id, name, clauses, state, result, messages } = example;
  const { facts, expect } = example.read ?? example;
  const judge = (next: typeof state) => () => reportFailure(judgeCase(id, next));
  return (
    <li className="card stack" aria-label={name} data-state={state}>
      <header className="row wraps">
        <h3>{name}</h3>
        {clauses.length > 0 && <LinkButton label={clausesInWords(clauses)} onClick={() => showClauses(clauses)} />}
        <span className="card-status row">
          {state !== 'rejected' && <Status name={`example-${result}`} />}
          <Status name={state === 'rejected' ? 'entry-rejected' : `example-${state}`} />
        </span>
      </header>
      <Values title="Given" values={{ ...facts, ...(example.read?.today && { today: example.read.today }) }} kb={kb} />
      <Values title="Expected" values={expect} kb={kb} />
      {state !== 'rejected' &&
        messages.map((message) => (
          <Note key={message} tone={result === 'agrees' ? 'open' : 'bad'} quiet text={message} />
        ))}
      <footer className="row wraps">
        {state === 'model-labelled' ? (
          <>
            <Button
              icon={Check}
              label="The policy says so"
              disabled={result === 'unreadable'}
              onClick={judge('confirmed')}
            />
            <Button icon={X} label="Reject" onClick={judge('rejected')} />
          </>
        ) : (
          <Button label="Reconsider" onClick={judge('model-labelled')} />
        )}
      </footer>
    </li>
  );
}

/** Offers to copy the confirmed examples that are not among the project's cases yet. */
function AddConfirmed({ cases }: { cases: ReviewedExample[] }) {
  const rows = useCases((state) => state.run?.rows);
  const areCasesRunning = useCases((state) => state.working);
  const kb = useReasoning(({ rules, outOfDate }) => (outOfDate ? undefined : rules?.kb));
  const { busy, refusal, attempt } = useAttempt();
  const toAdd = cases.filter(
    ({ state, read, name }) => state === 'confirmed' && read && !rows?.some(({ content }) => content.name === name),
  );
  if (toAdd.length === 0) return null;
  const fields = kb ? withItemFields(kb) : [];
  const isReady = toAdd.every(({ read }) =>
    Object.keys({ ...read?.facts, ...read?.expect }).every((name) => findFact(fields, name)),
  );
  const offer = `${counted(toAdd.length, 'confirmed case')} can guard the rules from now on${isReady ? '' : ', once those are accepted'}.`;
  const add = () => attempt(() => keepCases(toAdd));
  const button = (
    <Button label="Add to the project’s cases" disabled={!isReady || busy || areCasesRunning} onClick={add} />
  );
  return (
    <li>
      <Note tone={refusal ? 'bad' : 'known'} text={refusal || offer} action={button} />
    </li>
  );
}

export function Examples({ review: { cases, kb } }: { review: Review }) {
  if (cases.length === 0) {
    return (
      <Empty icon={ListChecks} title="No example cases yet">
        <p>The model writes them from the policy alone, and Hornbook runs them against the draft.</p>
      </Empty>
    );
  }
  const agreeingLast = cases.toSorted((a, b) => Number(a.result === 'agrees') - Number(b.result === 'agrees'));
  return (
    <ul className="cards">
      <AddConfirmed cases={cases} />
      {agreeingLast.map((example) => (
        <ExampleCard key={example.id} example={example} kb={kb} />
      ))}
    </ul>
  );
}
