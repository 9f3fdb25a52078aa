import { FileText } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { LogEntry, SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import { ticked } from '../../../src/util/wording.ts';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { Composer } from './Composer.tsx';
import { InsightCard } from './InsightCard.tsx';
import { QuickAnswers } from './QuickAnswers.tsx';
import { cancelStep, readAgain, saveConsultation, switchConsultation } from './steps.ts';
import { type ConsultedKb, idOf, useConsult } from './store.ts';

function Entry({ entry: { kind, text }, at }: { entry: LogEntry; at: number }) {
  const insight = useConsult(({ insights }) => insights[at]);
  if (insight) return <InsightCard insight={insight} />;
  if (kind === 'notice')
    return (
      <Note tone="open" quiet>
        <Message text={withoutFlags(text)} />
      </Note>
    );
  return (
    <p className="consult-words">
      {kind === 'document' && <FileText />}
      {kind === 'reworded' && <strong>In the model’s words, which decide nothing: </strong>}
      {kind === 'reply'
        ? text.split('\n').map((line, place) => (
            <span key={place} className="consult-line" data-item={line.startsWith('- ')}>
              {line.replace(/^- /, '')}
            </span>
          ))
        : text}
    </p>
  );
}

const SPOKEN: LogEntry['kind'][] = ['said', 'document', 'reply', 'reworded', 'notice', 'insight'];

/** By their places in the log, the places in `told` of the stories and documents. Documents of one name are paired from the last. */
function textsIn(saved: SavedConsultation | undefined): Map<number, number> {
  const { told = [], log = [] } = saved ?? {};
  const places = new Map<number, number>();
  for (const [place, { text, name }] of [...told.entries()].reverse()) {
    const [kind, words] = name === undefined ? ['said', text] : ['document', name];
    places.set(
      log.findLastIndex((entry, at) => entry.kind === kind && entry.text === words && !places.has(at)),
      place,
    );
  }
  return places;
}

/** For a past consultation of rules that are not here, or that have been renamed since. */
function Stranded({ all: [own] }: { all: ConsultedKb[] }) {
  const { saved } = useConsult();
  if (!saved || !own) return null;
  return (
    <Note tone="open">
      <Message text={`This consulted ${ticked(saved.kb ?? '')}. Add that knowledge base, or if it was renamed,`} />{' '}
      <button type="button" className="link" onClick={() => switchConsultation({ ...saved, kb: idOf(own) })}>
        go on with this project’s rules
      </button>
      .
    </Note>
  );
}

export function Conversation({ all }: { all: ConsultedKb[] }) {
  const { saved, shown, doing, refusal, unkept } = useConsult();
  const list = useRef<HTMLOListElement>(null);
  const log = saved?.log ?? [];
  useEffect(() => {
    const said = list.current?.lastElementChild;
    said?.scrollIntoView({ block: said.getAttribute('data-kind') === 'insight' ? 'start' : 'end' });
  }, [log.length, saved?.id]);
  const texts = textsIn(saved);
  const isStranded = saved?.kb !== undefined && !all.some((each) => idOf(each) === saved.kb);

  return (
    <section className="consult-talk" aria-label="Conversation">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div className="consult-log" role="log" aria-label="What was said" tabIndex={0}>
        <p className="soft">
          Try the rules as their users will. Answer the questions, or let a model take the facts from a story or a case
          file. Only the rules decide.
        </p>
        <ol ref={list}>
          {log.map(
            (entry, at) =>
              SPOKEN.includes(entry.kind) && (
                <li key={at} data-kind={entry.kind}>
                  <Entry entry={entry} at={at} />
                  {texts.has(at) && shown && (
                    <button
                      type="button"
                      className="link consult-again"
                      aria-disabled={!!doing}
                      onClick={() => doing || readAgain(texts.get(at) ?? 0)}
                    >
                      Read again
                    </button>
                  )}
                </li>
              ),
          )}
        </ol>
      </div>
      <div className="consult-foot">
        {isStranded && <Stranded all={all} />}
        {refusal && !isStranded && (
          <Note tone="bad">
            <Message text={withoutFlags(refusal)} />
          </Note>
        )}
        {unkept !== undefined && (
          <Note
            tone="bad"
            action={
              <button type="button" className="link" onClick={saveConsultation}>
                Try again
              </button>
            }
          >
            <Message text={`This consultation is not saved. ${unkept}`} />
          </Note>
        )}
        {shown && <QuickAnswers shown={shown} all={all} />}
        <Composer>
          {doing && (
            <span className="consult-doing" role="status">
              {doing}…
              <button type="button" className="link" onClick={cancelStep}>
                Cancel
              </button>
            </span>
          )}
        </Composer>
      </div>
    </section>
  );
}
