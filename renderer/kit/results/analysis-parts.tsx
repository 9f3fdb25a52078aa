import { type ReactNode, useState } from 'react';
import { partsOfFacts } from '../../../src/analysis/examples/fact-parts.ts';
import { factInWords, factLabel } from '../../../src/analysis/examples/words.ts';
import type { JsonObject } from '../../../src/kb/json.ts';
import type { Field } from '../../../src/kb/model.ts';
import { LinkButton } from '../controls/Button.tsx';
import { Message, Paragraph } from '../controls/Message.tsx';
import { Note } from '../controls/Note.tsx';
import { PagedList } from '../controls/Paged.tsx';

/** What an analysis could not decide within its limits. */
export function Inconclusive({
  lines,
  onTryHarder,
}: {
  lines: readonly string[];
  onTryHarder?: (() => void) | undefined;
}) {
  if (lines.length === 0) return null;
  return (
    <Note tone="open" action={onTryHarder && <TryHarder onClick={onTryHarder} />}>
      <PagedList items={lines} first={5}>
        {(line) => <Message text={line} />}
      </PagedList>
    </Note>
  );
}

export function TryHarder({ onClick }: { onClick(): void }) {
  const title = 'Allow more time, and follow longer lists';
  return <LinkButton label="Try harder" className="try-harder" title={title} onClick={onClick} />;
}

export const SmallPrint = ({ notes }: { notes: readonly string[] }) =>
  notes.map((line) => <Paragraph key={line} className="small-print" text={line} />);

interface Example {
  inputs: readonly Field[];
  facts: JsonObject;
}

function FactList({ inputs, facts }: Example) {
  const leaves = partsOfFacts(inputs, facts).filter(({ isLeaf }) => isLeaf);
  return (
    <PagedList className="result-values example-facts" aria-label="Facts of the example" items={leaves} first={30}>
      {({ steps, type, value }) => (
        <>
          <span>{factLabel(inputs, steps)}</span>{' '}
          <strong>{factInWords({ name: steps.join(' '), label: factLabel(inputs, steps), type }, value)}</strong>
        </>
      )}
    </PagedList>
  );
}

/** The buttons for an example, and a link that lists all its facts. */
export function ExampleBar({ inputs, facts, children }: Example & { children?: ReactNode }) {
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
