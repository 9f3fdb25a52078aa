import { ChevronDown, ChevronRight } from 'lucide-react';
import { Fragment, useMemo, useState } from 'react';
import { missingRowsIn } from '../../../src/formats/exporting/why-parts.ts';
import { useResultFor } from '../../kit/backend/use-reply.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { TextInput } from '../../kit/controls/inputs.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { Segments } from '../../kit/controls/Segments.tsx';
import { TableHead } from '../../kit/controls/TableHead.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { WhyTree } from '../../kit/results/WhyTree.tsx';
import { showQuote, showRule } from '../../state/navigation.ts';
import type { BulkJob } from './bulk.worker.ts';
import type { FoundRow, RowSearch } from './find-rows.ts';
import { openRow, searchRows, useBulk, worker } from './store.ts';

const SCOPES = [
  { value: 'item', label: 'This row' },
  { value: 'case', label: 'The whole case' },
] as const;

const findRows = ({ job, search }: { job: BulkJob; search: RowSearch }, signal: AbortSignal) =>
  worker.callInNewWorker(signal, 'findRows', job, search);

const explainRow = ({ job, decided }: { job: BulkJob } & Required<Pick<FoundRow, 'decided'>>, signal: AbortSignal) =>
  worker.callInNewWorker(signal, 'explainRow', job, decided);

const bringUp = (why: HTMLElement | null) =>
  void why?.closest('tr')?.previousElementSibling?.scrollIntoView({ block: 'start' });

function RowWhy({ job, row: { decided, problems } }: { job: BulkJob; row: FoundRow }) {
  const [scope, setScope] = useState<'item' | 'case'>('item');
  const request = useMemo(() => decided && { job, decided }, [job, decided]);
  const { result, refusal } = useResultFor(request, explainRow);
  if (!decided || refusal) return <Note tone="bad" text={withoutFlags(refusal ?? `${problems.join('; ')}.`)} />;
  if (!result) return <p className="soft">Working it out…</p>;
  const why = result[scope] ?? result.case;
  const missingRows = missingRowsIn(why);
  return (
    <div className="stack" ref={bringUp}>
      {result.item && (
        <div className="row">
          <Segments<typeof scope> label="Show why for" segments={SCOPES} chosen={scope} onChoose={setScope} />
        </div>
      )}
      {missingRows[0] && (
        <Note tone="open" quiet>
          {missingRows.join(' ')}
        </Note>
      )}
      <WhyTree key={scope} why={why} onRule={showRule} onQuote={showQuote} />
    </div>
  );
}

/** The rows of a finished run, each of which opens on its why. */
export function ResultRows({ job }: { job: BulkJob }) {
  const { search, openLine } = useBulk();
  const request = useMemo(() => ({ job, search }), [job, search]);
  const { result, refusal } = useResultFor(request, findRows);
  const next = result?.next;
  return (
    <section className="bulk-rows stack" aria-label="Rows">
      <div className="row wraps">
        <TextInput
          label="Find"
          labelClass="setting"
          placeholder="A name, number or result"
          value={search.text}
          onChange={(text) => searchRows({ text, from: 0 })}
        />
        <TextInput
          label="From row"
          labelClass="setting"
          inputMode="numeric"
          size={7}
          value={search.from || ''}
          onChange={(digits) => searchRows({ ...search, from: Number(digits.replace(/\D/g, '').slice(0, 10)) })}
        />
      </div>
      {refusal && <Note tone="bad" text={withoutFlags(refusal)} />}
      {!result && !refusal && <p className="soft">Looking through the file…</p>}
      {result?.rows.length === 0 && <p className="soft">No row fits.</p>}
      {result?.rows[0] && (
        <table className="contrast">
          <TableHead headings={['Row', ...result.headings]} />
          <tbody>
            {result.rows.map((row) => {
              const { line, cells } = row;
              const isOpen = line === openLine;
              return (
                <Fragment key={line}>
                  <tr className="bulk-row hoverable" onClick={() => openRow(isOpen ? undefined : line)}>
                    <th scope="row">
                      <button type="button" className="row" aria-label={`Why for row ${line}`} aria-expanded={isOpen}>
                        {isOpen ? <ChevronDown /> : <ChevronRight />}
                        {line}
                      </button>
                    </th>
                    {cells.map((text, at) => (
                      <td key={at}>{text}</td>
                    ))}
                  </tr>
                  {isOpen && (
                    <tr>
                      <td colSpan={cells.length + 1} className="bulk-why">
                        <RowWhy job={job} row={row} />
                      </td>
                    </tr>
                  )}
                </Fragment>
              );
            })}
          </tbody>
        </table>
      )}
      {next !== undefined && (
        <div>
          <Button label="Next rows" onClick={() => searchRows({ ...search, from: next })} />
        </div>
      )}
    </section>
  );
}
