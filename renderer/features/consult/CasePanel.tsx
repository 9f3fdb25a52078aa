import { capitalised, listed } from '../../../src/util/wording.ts';
import { Note } from '../../kit/controls/Note.tsx';
import { Paged } from '../../kit/controls/Paged.tsx';
import { STATUSES } from '../../kit/controls/Status.tsx';
import { AskTheRules } from './AskTheRules.tsx';
import { Facts } from './Facts.tsx';
import { type ConsultedKb, idOf, useConsult } from './store.ts';

/** The panel beside the conversation: what the engine has decided, and from which facts. */
export function CasePanel({ kbs }: { kbs: ConsultedKb[] }) {
  const { shown } = useConsult();
  const kb = kbs.find((each) => idOf(each) === shown?.kb?.id)?.kb;
  if (!shown || !kb) return <aside className="consult-side column" aria-label="The case" />;
  const { results, verdict, missingRows, unchecked, saved } = shown;

  return (
    <aside className="consult-side column" aria-label="The case">
      <section aria-label="What the rules decide">
        <h3>What the rules decide</h3>
        {verdict && <p className="consult-verdict">{verdict}</p>}
        {missingRows[0] && (
          <Note tone="open" quiet>
            {missingRows.join(' ')}
          </Note>
        )}
        <ul className="consult-results">
          <Paged items={results} first={12}>
            {({ path, label, status, words }) => (
              <li key={path} data-tone={STATUSES[status].tone}>
                <span>{label}</span>{' '}
                <strong>{status === 'decided' ? capitalised(words) : STATUSES[status].word}</strong>
              </li>
            )}
          </Paged>
        </ul>
        {unchecked.length > 0 && (
          <Note tone="open" quiet>
            Not checked yet: {listed(unchecked.map((title) => `“${title}”`))}.
          </Note>
        )}
        {shown.stage === 'confirm' && (
          <Note tone="open" quiet>
            This rests on facts that you have not confirmed.
          </Note>
        )}
      </section>
      <Facts shown={shown} inputs={kb.inputs} />
      <AskTheRules kb={kb} kbs={kbs} />
      <details>
        <summary>Inference log</summary>
        <ol className="consult-steps-log">
          <Paged items={saved.log} first={100}>
            {({ at, kind, text }, place) => (
              <li key={place}>
                <span className="soft" title={at}>
                  {kind}
                </span>
                {text}
              </li>
            )}
          </Paged>
        </ol>
      </details>
    </aside>
  );
}
