import type { Draft } from '../../../src/draft/draft.ts';
import { isActive, type Review, type ReviewEntry } from '../../../src/draft/review/review.ts';
import { CLAUSE_STATUS_WORDS, tallyOf, usageInWords } from '../../../src/draft/review/summary.ts';
import { counted, listed } from '../../../src/util/wording.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { Paragraph } from '../../kit/controls/Message.tsx';
import { Note, type NoteTone } from '../../kit/controls/Note.tsx';
import { GivenAnswer } from './ClauseRow.tsx';
import { showEntry } from './selection.ts';
import { useDraft } from './store.ts';

function DismissibleNote({ tone, lines, onDismiss }: { tone: NoteTone; lines: string[]; onDismiss(): void }) {
  if (lines.length === 0) return null;
  return (
    <Note tone={tone} onDismiss={onDismiss}>
      {lines.map((line) => (
        <Paragraph key={line} text={line} />
      ))}
    </Note>
  );
}

/** Shows what is running, how the last run went, and what is left to do after a change to the policy. */
export function DraftNotes({ draft, review }: { draft: Draft; review: Review }) {
  const running = useDraft((state) => state.running);
  const outcome = useDraft((state) => state.outcome);
  const readingNotes = useDraft((state) => state.readingNotes);
  const active = review.entries.filter(isActive);
  const unquoted = active.filter(({ quotes }) => quotes.some(({ range }) => !range)).length;
  const outdated = active.filter(({ change }) => change);
  const waiting = draft.waiting.rules.length;
  const toDraft = [
    waiting > 0 &&
      waiting < review.clauses.length &&
      `${counted(waiting, 'clause')} ${waiting > 1 ? 'are' : 'is'} new, changed or not drafted yet`,
    unquoted > 0 &&
      `${counted(unquoted, 'rule')} ${unquoted > 1 ? 'quote' : 'quotes'} words that are not in the policy`,
  ].filter((each) => typeof each === 'string');
  return (
    <div className="draft-notes">
      {running && (
        <Note tone="known" action={<LinkButton label="Cancel" onClick={running.cancel} />}>
          {running.doing}…{' '}
          {running.received > 0 && (
            <span aria-hidden className="soft">
              {running.received.toLocaleString('en')} characters so far
            </span>
          )}
        </Note>
      )}
      <DismissibleNote tone="open" lines={readingNotes} onDismiss={() => useDraft.setState({ readingNotes: [] })} />
      {outcome && <DismissibleNote {...outcome} onDismiss={() => useDraft.setState({ outcome: undefined })} />}
      {!running && toDraft.length > 0 && <Note tone="open">{listed(toDraft)}. Only those are drafted next.</Note>}
      {outdated[0] && (
        <Note tone="open" action={<LinkButton label="Show" onClick={() => showEntry(outdated[0] as ReviewEntry)} />}>
          {counted(outdated.length, 'rule')} {outdated.length > 1 ? 'are' : 'is'} outdated.{' '}
          {outdated.some(({ place }) => place) && 'What is in the project goes on deciding until you change it.'}
        </Note>
      )}
      {draft.answers
        .filter(({ clause }) => clause === undefined)
        .map((answer) => (
          <Note key={answer.answer} tone="open" quiet>
            <p>A clause that you spoke of has left the policy.</p>
            <GivenAnswer answer={answer} />
          </Note>
        ))}
      {review.projectErrors.slice(0, 3).map(({ file, line, column, message, own }) => (
        <Note
          key={`${file} ${line} ${column}`}
          tone="bad"
          quiet
          text={`${own ? 'The project has' : 'The draft would cause'} an error in \`${file}\`, line ${line}: ${message}`}
        />
      ))}
    </div>
  );
}

export function DraftFooter({ draft: { writer, usage }, review }: { draft: Draft; review: Review }) {
  const tally = tallyOf(review);
  const settled = tally.clauses('has-rules') + tally.clauses('needs-none');
  const rest = (['ambiguous', 'not-covered', 'waiting'] as const)
    .filter((status) => tally.clauses(status) > 0)
    .map((status) => `, ${tally.clauses(status)} ${CLAUSE_STATUS_WORDS[status]}`);
  return (
    <footer className="soft">
      <span role="status" aria-label="Coverage of the policy">
        {settled} of {counted(review.clauses.length, 'clause')} settled{rest}
      </span>
      <span>
        {writer && `Model-written, by ${writer}`}
        {usage.input + usage.output > 0 && ` · ${usageInWords(usage)}`}
      </span>
    </footer>
  );
}
