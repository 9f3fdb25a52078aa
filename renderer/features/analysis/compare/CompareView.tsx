import { FolderOpen, GitCompareArrows, Sheet, X } from 'lucide-react';
import { useEffect } from 'react';
import type { Difference, ResponsibleRule } from '../../../../src/analysis/diff/difference.ts';
import { verdictOn } from '../../../../src/analysis/diff/summary.ts';
import { Note } from '../../../kit/controls/Note.tsx';
import { FileButton } from '../../../kit/files/FileButton.tsx';
import { ReadingChoices } from '../../../kit/files/ReadingChoices.tsx';
import { WorkStatus } from '../../../kit/results/WorkStatus.tsx';
import { THOROUGH } from '../../../state/analysis/analyse.ts';
import { isCurrentKb } from '../../../state/analysis/findings.ts';
import { showPlace, useNavigation } from '../../../state/navigation.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { type Expectation, OpenInTry, SaveExample } from '../examples/ExampleButtons.tsx';
import './compare.css';
import { Differences } from '../../../kit/results/Differences.tsx';
import { RowsChanged } from './RowsChanged.tsx';
import {
  type Compared,
  compare,
  compareTask,
  countRows,
  impactTask,
  LAST_SAVE,
  listRevisions,
  PICKED_FILE,
  useCompare,
} from './store.ts';

const CHANGES: Record<ResponsibleRule['change'], string> = {
  added: 'New rule',
  removed: 'Removed rule',
  changed: 'Changed rule',
  same: 'By way of',
};

function ruleOf({ change, label, place }: ResponsibleRule, isStale: boolean) {
  // A rule that reads the same may be from either version, so its place cannot be relied on.
  const isHere = !isStale && (change === 'added' || change === 'changed');
  return (
    <>
      <span className="soft">{CHANGES[change]}:</span>{' '}
      {isHere ? (
        <button type="button" className="link" onClick={() => showPlace(place)}>
          {label}
        </button>
      ) : (
        label
      )}
    </>
  );
}

function expectationOf({ variable, label, status, after, words }: Difference): Expectation {
  if (status.after !== 'decided' && status.after !== 'none')
    return { words: 'It keeps these facts. Fill in what you expect in the Cases view.' };
  const only = <Value,>(value: Value) => Object.fromEntries([[variable, value]]);
  return {
    expect: only(after),
    ...(after === null && { status: only(status.after) }),
    words: `It will expect what the rules give now for ${label}: ${words.after}.`,
  };
}

function choose(choices: Partial<ReturnType<typeof useCompare.getState>>, then: () => void): void {
  useCompare.setState(choices);
  then();
}

function Choices() {
  const { version, file, revisions, data, reading } = useCompare();
  const isRunning = compareTask.use(({ stage }) => stage === 'running');
  return (
    <div className="toolbar">
      <label className="setting">
        With
        <select
          className="control"
          value={version}
          onChange={({ target }) => choose({ version: target.value }, compare)}
        >
          <option value={LAST_SAVE}>The last save</option>
          {file && <option value={PICKED_FILE}>{file.name}</option>}
          {revisions.length > 0 && (
            <optgroup label="In git">
              {revisions.map(({ id, subject, date }) => (
                <option key={id} value={id}>
                  {date.slice(0, 10)} {subject.slice(0, 70)} ({id.slice(0, 7)})
                </option>
              ))}
            </optgroup>
          )}
        </select>
      </label>
      <FileButton
        label="Other version"
        accept=".rules,.json"
        onPick={(picked) => choose({ version: PICKED_FILE, file: picked }, compare)}
      >
        <FolderOpen />
        Rules or an export…
      </FileButton>
      <FileButton
        label="Rows to compare on"
        className="button picked"
        onPick={(picked) => choose({ data: picked, reading: {} }, compare)}
      >
        <Sheet />
        <span>{data?.name ?? 'Effect on a data file…'}</span>
      </FileButton>
      {data && (
        <button
          type="button"
          className="icon-button"
          aria-label="Do without the data file"
          onClick={() => choose({ data: undefined }, countRows)}
        >
          <X />
        </button>
      )}
      {data && (
        <ReadingChoices
          name={data.name}
          options={reading}
          onChange={(changed) => choose({ reading: changed }, countRows)}
        />
      )}
      <div className="toolbar-end">
        <button type="button" className="button primary" disabled={isRunning} onClick={() => compare()}>
          <GitCompareArrows />
          Compare again
        </button>
      </div>
    </div>
  );
}

function Proof({ name, before, after, comparison, isStale }: Compared & { isStale: boolean }) {
  return (
    <section className="analysis-result" aria-label="Comparison" data-stale={isStale}>
      <h3 aria-live="polite">{verdictOn(comparison)}</h3>
      <p className="soft">Compared with: {name}.</p>
      <Differences
        kbs={{ before, after }}
        comparison={comparison}
        names={{ before: name, after: 'Now' }}
        ruleOf={(rule) => ruleOf(rule, isStale)}
        onTryHarder={() => compare(THOROUGH)}
        actionsOf={(difference) => (
          <>
            <OpenInTry kb={after} facts={difference.facts} variable={difference.variable} />
            <SaveExample kb={after} facts={difference.facts} expectation={expectationOf(difference)} />
          </>
        )}
      />
    </section>
  );
}

export function CompareView() {
  const proof = compareTask.use(({ result }) => result);
  const rows = impactTask.use(({ result }) => result);
  const isStale = useReasoning((state) => [proof, rows].some((result) => result && !isCurrentKb(result.after, state)));
  const isInSight = useNavigation(({ view }) => view === 'compare');
  useEffect(() => {
    if (!isInSight) return;
    void listRevisions();
    const { stage, result } = compareTask.use.getState();
    const hasMoved = result && !isCurrentKb(result.after, useReasoning.getState());
    if (stage === 'idle' || stage === 'failed' || hasMoved) compare();
  }, [isInSight]);
  return (
    <div className="analysis compare">
      <Choices />
      <div className="analysis-body">
        {isStale && <Note tone="open">Out of date: the rules have changed since. Compare again.</Note>}
        {compareTask.use(({ stage }) => stage !== 'failed') && <WorkStatus work={impactTask} />}
        {rows && (
          <section className="analysis-result" aria-label="Effect on the rows" data-stale={isStale}>
            <RowsChanged {...rows} />
          </section>
        )}
        <WorkStatus work={compareTask} />
        {proof && <Proof {...proof} isStale={isStale} />}
        {proof?.comparison.same && !!rows?.impact.changed && (
          <Note tone="open">The rows that change lack facts, and one version can decide more without them.</Note>
        )}
      </div>
    </div>
  );
}
