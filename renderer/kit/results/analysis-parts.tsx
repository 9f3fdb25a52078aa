import { type ReactNode, useState } from 'react';
import { partsOfFacts } from '../../../src/analysis/examples/fact-parts.ts';
import { factInWords, factLabel } from '../../../src/analysis/examples/words.ts';
import type { JsonObject } from '../../../src/kb/json.ts';
import type { Field } from '../../../src/kb/model.ts';
import { LinkButton } from '../controls/Button.tsx';
import { Message } from '../controls/Message.tsx';
import { Note } from '../controls/Note.tsx';
import { Paged } from '../controls/Paged.tsx';

export function Doubts({ lines, onTryHarder }: { lines: readonly string[]; onTryHarder?: (() => void) | undefined }) {
  if (lines.length === 0) return null;
  return (
    <Note tone="open" action={onTryHarder && <TryHarder onClick={onTryHarder} />}>
      <ul>
        <Paged items={lines} first={5}>
          {(line) => (
            <li key={line}>
              <Message text={line} />
            </li>
          )}
        </Paged>
      </ul>
    </Note>
  );
}

export function TryHarder({ onClick }: { onClick(): void }) {
  return (
    <LinkButton
      label="Try harder"
      className="try-harder"
      title="Allow more time, and follow longer lists"
      onClick={onClick}
    />
  );
}

export function SmallPrint({ notes }: { notes: readonly string[] }) {
  return notes.map((line) => (
    <p key={line} className="small-print">
      <Message text={line} />
    </p>
  ));
}

function FactList({ inputs, facts }: { inputs: readonly Field[]; facts: JsonObject }) {
  const leaves = partsOfFacts(inputs, facts).filter(({ isLeaf }) => isLeaf);
  return (
    <ul className="result-values example-facts" aria-label="Facts of the example">
      <Paged items={leaves} first={30}>
        {({ steps, type, value }) => (
          <li key={JSON.stringify(steps)}>
            <span>{factLabel(inputs, steps)}</span> <strong>{factInWords(type, value)}</strong>
          </li>
        )}
      </Paged>
    </ul>
  );
}

/** What can be done with an example, with all its facts a click away. */
export function ExampleBar({
  inputs,
  facts,
  children,
}: {
  inputs: readonly Field[];
  facts: JsonObject;
  children?: ReactNode;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <div className="example-bar">
        {children}
        <LinkButton
          label={isOpen ? 'Hide the facts' : 'Show all the facts'}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      </div>
      {isOpen && <FactList inputs={inputs} facts={facts} />}
    </>
  );
}
