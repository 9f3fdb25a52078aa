import { Message } from '../../../kit/controls/Message.tsx';
import { Note, type NoteTone } from '../../../kit/controls/Note.tsx';
import './import-export.css';

export function Remarks({ tone, heading, items }: { tone: NoteTone; heading: string; items: readonly string[] }) {
  return (
    <Note tone={tone} text={heading}>
      {items.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, and must do so by keyboard too
        <ul className="remarks" tabIndex={0}>
          {[...new Set(items)].map((item) => (
            <li key={item}>
              <Message text={item} />
            </li>
          ))}
        </ul>
      )}
    </Note>
  );
}

/** A refusal whose first line is followed by its reasons, one to a line. */
export function Obstacles({ text }: { text: string }) {
  const [heading = '', ...items] = text.split('\n');
  return <Remarks tone="bad" heading={heading} items={items} />;
}
