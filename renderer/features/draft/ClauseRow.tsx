import { memo, type ReactNode } from 'react';
import type { TextRange } from '../../../src/documents/quotes/find-quote.ts';
import type { ClauseAnswer } from '../../../src/draft/draft.ts';
import type { ReviewedClause } from '../../../src/draft/review/review.ts';
import { Button, LinkButton } from '../../kit/controls/Button.tsx';
import { Form } from '../../kit/controls/Form.tsx';
import { TextInput } from '../../kit/controls/inputs.tsx';
import { Status } from '../../kit/controls/Status.tsx';
import { answer } from './ask-model.ts';
import { confirmClause, reportFailure, withdraw } from './decisions.ts';
import { selectClause } from './selection.ts';
import { useDraft } from './store.ts';

/** Part of the clause's text, with the quoted words highlighted. It is plain text, without Markdown's bold markers. */
function marked({ text, start }: ReviewedClause, from: number, to: number, marks: readonly TextRange[]): ReactNode[] {
  const edges = [from, to, ...marks.flatMap((mark) => [mark.start - start, mark.end - start])];
  const cuts = [...new Set(edges.filter((edge) => edge >= from && edge <= to))].sort((a, b) => a - b);
  return cuts.slice(0, -1).map((cut, at) => {
    const words = text.slice(cut, cuts[at + 1]).replaceAll('**', '');
    const isQuoted = marks.some((mark) => mark.start <= start + cut && start + cut < mark.end);
    return isQuoted ? <mark key={cut}>{words}</mark> : words;
  });
}

/** A clause as a paragraph, or as a table if it is one in Markdown. */
function ClauseText({ clause, marks }: { clause: ReviewedClause; marks: readonly TextRange[] }) {
  const { text, kind } = clause;
  if (kind !== 'table' || !/^\|.*\|$/s.test(text)) {
    const bullet = /^[-*+•]\s+/.exec(text)?.[0].length ?? 0;
    return <p className={kind === 'table' ? 'text-table' : undefined}>{marked(clause, bullet, text.length, marks)}</p>;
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

export function GivenAnswer({ answer: given }: { answer: ClauseAnswer }) {
  return (
    <p className="soft">
      {given.question} <strong>You said{given.givenFor === undefined ? '' : ', of an earlier wording'}:</strong>{' '}
      {given.answer} <LinkButton label="Withdraw" onClick={() => reportFailure(withdraw(given))} />
    </p>
  );
}

function AnswerForm({ clause: { number, status, text } }: { clause: ReviewedClause }) {
  const words = useDraft(({ remarks }) => remarks[text] ?? '');
  const setWords = (typed: string) => useDraft.setState(({ remarks }) => ({ remarks: { ...remarks, [text]: typed } }));
  const isAsked = status === 'ambiguous';
  return (
    <Form className="answer row" onSubmit={() => reportFailure(answer(number, words).then(() => setWords('')))}>
      <TextInput
        aria-label={isAsked ? `Your answer on clause ${number}` : `What should change in clause ${number}`}
        placeholder={isAsked ? 'Your answer' : 'What should change? (optional)'}
        value={words}
        onChange={setWords}
      />
      <Button type="submit" label={isAsked ? 'Answer and redraft' : 'Redraft'} disabled={isAsked && !words.trim()} />
    </Form>
  );
}

interface Props {
  clause: ReviewedClause;
  /** The headings that begin at this clause. */
  heading: string;
  depth: number;
  isSelected: boolean;
  /** True if the clause itself was clicked, and not a rule that quotes it. */
  isPicked: boolean;
  marks: readonly TextRange[];
}

export const ClauseRow = memo(({ clause, heading, depth, isSelected, isPicked, marks }: Props) => {
  const { number, status, note, answers } = clause;
  const hasTypedText = useDraft(({ remarks }) => !!remarks[clause.text]);
  return (
    <li className="clause">
      {heading && <h3>{heading}</h3>}
      {/* biome-ignore lint/a11y: the number is the button for keyboards, and the words stay selectable */}
      <div className="clause-body" aria-current={isSelected} onClick={() => selectClause(clause)}>
        <button type="button" className="clause-number" aria-label={`Clause ${number}`}>
          {number}
        </button>
        <div className="clause-words stack" style={{ marginLeft: depth * 16 }}>
          <ClauseText clause={clause} marks={marks} />
          {note && <p className={status === 'ambiguous' ? 'question' : 'soft'}>{note}</p>}
          {answers.map((given) => (
            <GivenAnswer key={given.answer} answer={given} />
          ))}
          {(status === 'ambiguous' || isPicked || hasTypedText) && <AnswerForm clause={clause} />}
          {isPicked && (status === 'waiting' || status === 'not-covered') && !answers.some(({ unsent }) => unsent) && (
            <Button
              label={clause.isQuoted ? 'Its rules are right as they are' : 'Needs no rule'}
              className="settle"
              onClick={() => reportFailure(confirmClause(number))}
            />
          )}
        </div>
        <Status name={`clause-${status}`} />
      </div>
    </li>
  );
});
