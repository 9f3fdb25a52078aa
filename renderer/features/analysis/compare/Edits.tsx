import { Fragment, useState } from 'react';
import { SIDES } from '../../../../src/analysis/diff/difference.ts';
import { editHeading, isLong, markedIn, NO_EDITS } from '../../../../src/analysis/diff/edits/edit-words.ts';
import type { Edit } from '../../../../src/analysis/diff/edits/edits.ts';
import { withCommas } from '../../../../src/kb/limits.ts';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { PagedList } from '../../../kit/controls/Paged.tsx';
import { MarkedWords } from '../../../kit/results/MarkedWords.tsx';
import { showPlace } from '../../../state/navigation.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';

const SIDE_WORDS = { before: 'Was', after: 'Now' };

function EditItem({ edit, isStale }: { edit: Edit; isStale: boolean }) {
  const [isWhole, setWhole] = useState(false);
  const { label, change, name = '', rows = [], rowCount = 0 } = edit;
  const places = useReasoning(({ rules }) => (change === 'removed' ? undefined : rules?.places));
  // A field of a record has no place of its own, so it leads to its input.
  const place = edit.place ?? places?.get(name) ?? places?.get(name.replace(/[.[].*/, ''));
  return (
    <>
      <p className="edit-heading">
        <span className="soft">{editHeading(edit)}:</span>{' '}
        {place && !isStale ? <LinkButton label={label} onClick={() => showPlace(place)} /> : label}
        {isLong(edit) && (
          <LinkButton
            className="edit-fold"
            label={isWhole ? 'Show only what differs' : 'Show in full'}
            aria-expanded={isWhole}
            onClick={() => setWhole(!isWhole)}
          />
        )}
      </p>
      {SIDES.map((side) => {
        const parts = markedIn(edit, side, isLong(edit) && !isWhole);
        return (
          parts && (
            <Fragment key={side}>
              <span className="soft">{SIDE_WORDS[side]}</span> <MarkedWords parts={parts} />
            </Fragment>
          )
        );
      })}
      {rows.length > 0 && (
        <PagedList className="edits" items={rows} first={3}>
          {(row) => <EditItem edit={row} isStale={isStale} />}
        </PagedList>
      )}
      {rowCount > rows.length && (
        <p className="edit-heading soft">Only the first {withCommas(rows.length)} of these rows are listed.</p>
      )}
    </>
  );
}

export function Edits({ edits, isStale }: { edits: Edit[]; isStale: boolean }) {
  return (
    <section className="analysis-result" aria-label="Changed rules" data-stale={isStale}>
      <h3>What changed in the rules</h3>
      {edits.length === 0 ? (
        <p>{NO_EDITS}</p>
      ) : (
        <PagedList className="edits" items={edits} first={5}>
          {(edit) => <EditItem edit={edit} isStale={isStale} />}
        </PagedList>
      )}
    </section>
  );
}
