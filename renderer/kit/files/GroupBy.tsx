import { useEffect, useRef, useState } from 'react';
import { likelyGrouping, rowListsOf } from '../../../src/bulk/grouping/row-lists.ts';
import { looseName } from '../../../src/data/values/names.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { Button } from '../controls/Button.tsx';
import { Select } from '../controls/inputs.tsx';
import { WorkerClient } from '../workers/worker-client.ts';
import type { groupByApi } from './group-by.worker.ts';
import GroupByWorker from './group-by.worker.ts?worker';

const worker = new WorkerClient<typeof groupByApi>(GroupByWorker, 'read the headings');

interface Props {
  kb: CompiledKb | undefined;
  file: File;
  sheet: string | undefined;
  groupBy: string | undefined;
  onChange(groupBy: string | undefined): void;
}

/** Offers the file's headings, for rules that take a list whose items may be the rows. */
export function GroupBy({ kb, file, sheet, groupBy, onChange }: Props) {
  const [headings, setHeadings] = useState<string[]>([]);
  const lastChosen = useRef(groupBy);
  const takesItems = kb !== undefined && rowListsOf(kb).length > 0;

  useEffect(() => {
    if (!takesItems) return;
    const reading = new AbortController();
    worker
      .callInNewWorker(reading.signal, 'groupingColumns', kb, file, sheet)
      // A file that cannot be read has no headings, and running it says why.
      .catch(() => [])
      .then((found) => reading.signal.aborted || setHeadings(found));
    return () => reading.abort();
  }, [takesItems, kb, file, sheet]);

  // The choice holds for every later file that has this column, and for no other.
  useEffect(() => {
    const wanted = lastChosen.current;
    if (wanted === undefined || headings.length === 0) return;
    const kept = headings.includes(wanted) ? wanted : headings.find((each) => looseName(each) === looseName(wanted));
    if (kept !== groupBy) onChange(kept);
  }, [headings, groupBy, onChange]);

  function choose(heading: string): void {
    lastChosen.current = heading || undefined;
    onChange(lastChosen.current);
  }

  if (!takesItems && groupBy === undefined) return null;
  const likely = takesItems && groupBy === undefined ? likelyGrouping(kb, headings)?.id : undefined;
  return (
    <>
      <Select
        label="Group by"
        labelClass="setting"
        emptyLabel="Each row is a case"
        options={groupBy === undefined || headings.includes(groupBy) ? headings : [groupBy, ...headings]}
        value={groupBy ?? ''}
        onChange={choose}
      />
      {likely !== undefined && <Button primary label={`Group by ${likely}`} onClick={() => choose(likely)} />}
    </>
  );
}
