import { FileText } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { LogEntry, SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import { ticked } from '../../../src/util/wording.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { Answer, EarlierAnswer } from './Answer.tsx';
import { Composer } from './Composer.tsx';
import { InsightCard } from './InsightCard.tsx';
import { QuickAnswers } from './QuickAnswers.tsx';
import { readAgain, saveConsultation, switchConsultation } from './steps.ts';
import { type ConsultedKb, idOf, useConsult } from './store.ts';

function Entry({ entry: { kind, text }, at }: { entry: LogEntry; at: number }) {
  const insight = useConsult(({ insights }) => insights[at]);
  const answer = useConsult(({ shown }) =>
    kind === 'reply' && shown?.say === text && shown.saved.log.findLastIndex((each) => each.kind === kind) === at
      ? shown.answer
      : undefined,
  );
  if (insight) return <InsightCard insight={insight} />;
  if (answer) return <Answer {...answer} />;
  if (kind === 'reply' && text.includes('\n\n')) return <EarlierAnswer text={text} />;
  if (kind === 'notice') return <Note tone="open" quiet text={withoutFlags(text)} />;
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

const SHOWN_KINDS: LogEntry['kind'][] = ['said', 'document', 'reply', 'reworded', 'notice', 'insight'];

/**
 * For each log entry that is a message or a document, its index in `saved.told`. Entries with the same text or file
 * name are paired starting from the last.
 */
function toldIndexes(saved: SavedConsultation | undefined): Map<number, number> {
  const { told = [], log = [] } = saved ?? {};
  const indexes = new Map<number, number>();
  for (const [index, { text, name }] of [...told.entries()].reverse()) {
    const [kind, words] = name === undefined ? ['said', text] : ['document', name];
    const logIndex = log.findLastIndex((entry, at) => entry.kind === kind && entry.text === words && !indexes.has(at));
    indexes.set(logIndex, index);
  }
  return indexes;
}

/** Shown for a past consultation whose knowledge base is not loaded, or has been renamed. */
function MissingKbNote({ kbs: [own] }: { kbs: ConsultedKb[] }) {
  const { saved } = useConsult();
  if (!saved || !own) return null;
  return (
    <Note tone="open">
      <Message text={`This consulted ${ticked(saved.kb ?? '')}. Add that knowledge base, or if it was renamed,`} />{' '}
      <LinkButton
        label="go on with this project’s rules"
        onClick={() => switchConsultation({ ...saved, kb: idOf(own) })}
      />
      .
    </Note>
  );
}

export function Conversation({ kbs }: { kbs: ConsultedKb[] }) {
  const { saved, shown, progress, refusal, saveError } = useConsult();
  const list = useRef<HTMLOListElement>(null);
  const log = saved?.log ?? [];
  useEffect(() => {
    const last = list.current?.lastElementChild;
    last?.scrollIntoView({ block: last.querySelector('article') ? 'start' : 'end' });
  }, [log.length, saved?.id]);
  const texts = toldIndexes(saved);
  const isKbMissing = saved?.kb !== undefined && !kbs.some((each) => idOf(each) === saved.kb);
  const retry = <LinkButton label="Try again" onClick={saveConsultation} />;
  const readAgainButton = (index: number) => (
    <LinkButton
      className="small"
      label="Read again"
      aria-disabled={!!progress}
      onClick={() => progress || readAgain(index)}
    />
  );

  return (
    <section className="column" aria-label="Conversation">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div className="consult-log" role="log" aria-label="What was said" tabIndex={0}>
        <p className="soft">
          Try the rules as their users will. Answer the questions, or let a model take the facts from a story or a case
          file. Only the rules decide.
        </p>
        <ol ref={list}>
          {log.map(
            (entry, at) =>
              SHOWN_KINDS.includes(entry.kind) && (
                <li key={at} className="column" data-kind={entry.kind}>
                  <Entry entry={entry} at={at} />
                  {texts.has(at) && shown && readAgainButton(texts.get(at) ?? 0)}
                </li>
              ),
          )}
        </ol>
      </div>
      <div className="consult-foot column">
        {isKbMissing && <MissingKbNote kbs={kbs} />}
        {refusal && !isKbMissing && <Note tone="bad" text={withoutFlags(refusal)} />}
        {saveError !== undefined && (
          <Note tone="bad" text={`This consultation is not saved. ${saveError}`} action={retry} />
        )}
        {shown && <QuickAnswers shown={shown} kbs={kbs} />}
        <Composer />
      </div>
    </section>
  );
}
