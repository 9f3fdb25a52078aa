import { type ReactNode, useMemo, useState } from 'react';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { TableHead } from '../../kit/controls/TableHead.tsx';
import { changesBetween } from '../../kit/editor/text-changes.ts';
import { compareLines, type NumberedLine } from './compare-lines.ts';

const PAGE = 200;

/** The part of a line in which it differs from the one beside it is marked. */
function marked({ text }: NumberedLine, other: NumberedLine | undefined): ReactNode {
  const [change] = other ? changesBetween(text, other.text) : [];
  if (!change || change.from === change.to) return text;
  return (
    <>
      {text.slice(0, change.from)}
      <mark>{text.slice(change.from, change.to)}</mark>
      {text.slice(change.to)}
    </>
  );
}

interface SideProps {
  line: NumberedLine | undefined;
  other: NumberedLine | undefined;
  sign: string | undefined;
}

function Side({ line, other, sign }: SideProps) {
  const tone = line && sign ? (sign === '+' ? 'good' : 'bad') : undefined;
  return (
    <td data-tone={tone}>
      {line && (
        <div className="compared-line">
          <span className="line-number soft">
            {line.number} {sign ?? ' '}
          </span>
          <span>{marked(line, other)}</span>
        </div>
      )}
    </td>
  );
}

interface Version {
  title: string;
  text: string;
}

/** Two versions of a text side by side, with the lines that differ marked. */
export function Comparison({ left, right, isPending }: { left: Version; right: Version; isPending?: boolean }) {
  const rows = useMemo(() => compareLines(left.text, right.text), [left.text, right.text]);
  const [shown, setShown] = useState(PAGE);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="comparison framed" aria-label="Comparison" tabIndex={0}>
      <table>
        <TableHead headings={[left.title, right.title]} />
        <tbody>
          {rows.slice(0, shown).map((row, at) => (
            <tr key={at} data-kind={row.kind}>
              {row.kind === 'skipped' ? (
                <td colSpan={2}>{row.count} lines are the same</td>
              ) : (
                <>
                  <Side line={row.left} other={row.right} sign={row.kind === 'changed' ? '−' : undefined} />
                  <Side line={row.right} other={row.left} sign={row.kind === 'changed' ? '+' : undefined} />
                </>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && !isPending && <p className="soft">The two are the same.</p>}
      {rows.length > shown && (
        <p>
          <LinkButton onClick={() => setShown(shown + PAGE)}>Show more ({rows.length - shown} lines to go)</LinkButton>
        </p>
      )}
    </section>
  );
}
