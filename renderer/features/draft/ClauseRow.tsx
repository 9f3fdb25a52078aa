import { memo, type ReactNode } from 'react';
import type { TextRange } from '../../../src/documents/quotes/find-quote.ts';
import type { ClauseAnswer } from '../../../src/draft/draft.ts';
import type { ReviewedClause } from '../../../src/draft/review/review.ts';
import { Status } from '../../kit/controls/Status.tsx';
import { answer } from './ask-model.ts';
import { confirmClause, reportFailure, withdraw } from './decisions.ts';
import { selectClause } from './selection.ts';
import { useDraft } from './store.ts';

/** A stretch of the clause with the quoted words marked. Markdown's stars are left out, and nothing in it is markup. */
function marked({ text, start }: ReviewedClause, from: number, to: number, marks: readonly TextRange[]): ReactNode[] {
  const edges = [from, to, ...marks.flatMap((mark) => [mark.start - start, mark.end - start])];
  const cuts = [...new Set(edges.filter((edge) => edge >= from && edge <= to))].sort((a, b) => a - b);
  return cuts.slice(0, -1).map((cut, at) => {
    const words = text.slice(cut, cuts[at + 1]).replaceAll('**', '');
    return marks.some((mark) => mark.start <= start + cut && start + cut < mark.end) ? (
      <mark key={cut}>{words}</mark>
    ) : (
      words
    );
  });
}

function Words({ clause, marks }: { clause: ReviewedClause; marks: readonly TextRange[] }) {
  const { text, kind } = clause;
  if (kind !== 'table' || !/^\|.*\|$/s.test(text)) {
    const bullet = /^[-*+•]\s+/.exec(text)?.[0].length ?? 0;
    return <p className={kind === 'table' ? 'laid-out' : undefined}>{marked(clause, bullet, text.length, marks)}</p>;
  }
  const rows = [...text.matchAll(/.+/g)].filter(([row]) => !/^[\s|:-]+$/.test(row));
  return (
    <table>
      <tbody>
        {rows.map(({ 0: row, index }) => (
          <tr key={index}>
            {[...row.matchAll(/(?<=\|)(?:\\\||[^|])*(?=\|)/g)].map(({ 0: cell, index: at }) => (
              <td key={at}>{marked(clause, index + at, index + at + cell.length, marks)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Said({ said }: { said: ClauseAnswer }) {
  return (
    <p className="soft">
      {said.question} <strong>You said{said.givenFor === undefined ? '' : ', of an earlier wording'}:</strong>{' '}
      {said.answer}{' '}
      <button type="button" className="link" onClick={() => reportFailure(withdraw(said))}>
        Withdraw
      </button>
    </p>
  );
}

function AnswerForm({ clause: { number, status, text } }: { clause: ReviewedClause }) {
  const words = useDraft(({ remarks }) => remarks[text] ?? '');
  const setWords = (typed: string) => useDraft.setState(({ remarks }) => ({ remarks: { ...remarks, [text]: typed } }));
  const isAsked = status === 'ambiguous';
  return (
    <form
      className="answer"
      onSubmit={(event) => {
        event.preventDefault();
        reportFailure(answer(number, words).then(() => setWords('')));
      }}
    >
      <input
        type="text"
        className="control"
        aria-label={isAsked ? `Your answer on clause ${number}` : `What should change in clause ${number}`}
        placeholder={isAsked ? 'Your answer' : 'What should change? (optional)'}
        value={words}
        onChange={(event) => setWords(event.target.value)}
      />
      <button type="submit" className="button" disabled={isAsked && words.trim() === ''}>
        {isAsked ? 'Answer and redraft' : 'Redraft'}
      </button>
    </form>
  );
}

interface Props {
  clause: ReviewedClause;
  /** Those that begin here. */
  heading: string;
  depth: number;
  isSelected: boolean;
  /** It was clicked itself, rather than lit by a rule. */
  isPicked: boolean;
  marks: readonly TextRange[];
}

export const ClauseRow = memo(({ clause, heading, depth, isSelected, isPicked, marks }: Props) => {
  const { number, status, note, answers } = clause;
  const isTypedOn = useDraft(({ remarks }) => !!remarks[clause.text]);
  return (
    <li className="clause">
      {heading && <h3>{heading}</h3>}
      {/* biome-ignore lint/a11y: the number is the button for keyboards, and the words stay selectable */}
      <div className="clause-body" aria-current={isSelected} onClick={() => selectClause(clause)}>
        <button type="button" className="clause-number" aria-label={`Clause ${number}`}>
          {number}
        </button>
        <div className="clause-words" style={{ marginLeft: depth * 16 }}>
          <Words clause={clause} marks={marks} />
          {note && <p className={status === 'ambiguous' ? 'question' : 'soft'}>{note}</p>}
          {answers.map((said) => (
            <Said key={said.answer} said={said} />
          ))}
          {(status === 'ambiguous' || isPicked || isTypedOn) && <AnswerForm clause={clause} />}
          {isPicked && (status === 'waiting' || status === 'not-covered') && !answers.some(({ unsent }) => unsent) && (
            <button type="button" className="button settle" onClick={() => reportFailure(confirmClause(number))}>
              {clause.isQuoted ? 'Its rules are right as they are' : 'Needs no rule'}
            </button>
          )}
        </div>
        <Status name={`clause-${status}`} />
      </div>
    </li>
  );
});
