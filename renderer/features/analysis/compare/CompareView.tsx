import { FolderOpen, GitCompareArrows, Sheet, X } from 'lucide-react';
import { useEffect } from 'react';
import type { Difference, ResponsibleRule } from '../../../../src/analysis/diff/difference.ts';
import { verdictOn } from '../../../../src/analysis/diff/summary.ts';
import { Button, IconButton, LinkButton } from '../../../kit/controls/Button.tsx';
import { optionsOf, Select } from '../../../kit/controls/inputs.tsx';
import { Message } from '../../../kit/controls/Message.tsx';
import { Note } from '../../../kit/controls/Note.tsx';
import { FileButton, RulesButton } from '../../../kit/files/FileButton.tsx';
import { GroupBy } from '../../../kit/files/GroupBy.tsx';
import { ReadingChoices } from '../../../kit/files/ReadingChoices.tsx';
import { WorkStatus } from '../../../kit/results/WorkStatus.tsx';
import { THOROUGH } from '../../../state/analysis/analyse.ts';
import { isCurrentKb } from '../../../state/analysis/findings.ts';
import { showPlace, useNavigation } from '../../../state/navigation.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { type Expectation, NO_EXPECTATION, OpenInTry, SaveExample } from '../examples/ExampleButtons.tsx';
import './compare.css';
import { Differences } from '../../../kit/results/Differences.tsx';
import { RowsChanged } from './RowsChanged.tsx';
import { ScopeChoice } from './ScopeChoice.tsx';
import {
  type Compared,
  compare,
  compareTask,
  countRows,
  impactTask,
  LAST_SAVE,
  listRevisions,
  nameOfPicked,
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
  // An unchanged rule may come from either version, so its line number may be wrong for the current text.
  const hasLink = !isStale && (change === 'added' || change === 'changed');
  return (
    <>
      <span className="soft">{CHANGES[change]}:</span>{' '}
      {hasLink ? <LinkButton label={label} onClick={() => showPlace(place)} /> : label}
    </>
  );
}

function expectationOf({ variable, path = variable, label, status, after, words }: Difference): Expectation {
  if (status.after !== 'decided' && status.after !== 'none') return NO_EXPECTATION;
  return {
    expect: { [path]: after },
    ...(after === null && { status: { [path]: status.after } }),
    words: `It will expect what the rules give now for ${label}: ${words.after}.`,
  };
}

/** Stores the user's choices, and runs again the task that depends on them. */
function choose(choices: Partial<ReturnType<typeof useCompare.getState>>, rerun: () => void = compare): void {
  useCompare.setState(choices);
  rerun();
}

function CompareBar() {
  const { version, files, revisions, data, reading, groupBy } = useCompare();
  const kb = useReasoning(({ rules }) => rules?.kb);
  const isRunning = compareTask.use(({ stage }) => stage === 'running');
  const inGit = revisions.map(
    ({ id, subject, date }) => [id, `${date.slice(0, 10)} ${subject.slice(0, 70)} (${id.slice(0, 7)})`] as const,
  );
  const pickVersion = (files: File[]) => choose({ version: PICKED_FILE, files });
  const pickData = (data: File) => choose({ data, reading: {} });
  return (
    <div className="toolbar">
      <Select label="With" labelClass="setting" value={version} onChange={(version) => choose({ version })}>
        <option value={LAST_SAVE}>The last save</option>
        {files.length > 0 && <option value={PICKED_FILE}>{nameOfPicked(files)}</option>}
        {inGit.length > 0 && <optgroup label="In git">{optionsOf(inGit)}</optgroup>}
      </Select>
      <RulesButton label="Other version" icon={FolderOpen} onPick={pickVersion}>
        Rules or an export…
      </RulesButton>
      <ScopeChoice />
      <FileButton label="Rows to compare on" icon={Sheet} className="button picked" onPick={pickData}>
        <span>{data?.name ?? 'Effect on a data file…'}</span>
      </FileButton>
      {data && (
        <>
          <IconButton
            icon={X}
            label="Do without the data file"
            onClick={() => choose({ data: undefined }, countRows)}
          />
          <ReadingChoices name={data.name} options={reading} onChange={(reading) => choose({ reading }, countRows)} />
          <GroupBy
            kb={kb}
            file={data}
            sheet={reading.sheet}
            groupBy={groupBy}
            onChange={(groupBy) => choose({ groupBy }, countRows)}
          />
        </>
      )}
      <div className="toolbar-end">
        <Button primary icon={GitCompareArrows} label="Compare again" disabled={isRunning} onClick={() => compare()} />
      </div>
    </div>
  );
}

function Proof({ name, before, after, comparison, isStale }: Compared & { isStale: boolean }) {
  return (
    <section className="analysis-result" aria-label="Comparison" data-stale={isStale}>
      <h3 aria-live="polite">
        <Message text={verdictOn(comparison)} />
      </h3>
      <p className="soft">Compared with: {name}.</p>
      <Differences
        kbs={{ before, after }}
        comparison={comparison}
        names={{ before: name, after: 'Now' }}
        ruleOf={(rule) => ruleOf(rule, isStale)}
        onTryHarder={() => compare(THOROUGH)}
        actionsForFacts={(facts) => <OpenInTry kb={after} facts={facts} />}
        actionsOf={(difference) => (
          <>
            <OpenInTry kb={after} facts={difference.facts} variable={difference.path ?? difference.variable} />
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
  const isVisible = useNavigation(({ view }) => view === 'compare');
  useEffect(() => {
    if (!isVisible) return;
    void listRevisions();
    const { stage, result } = compareTask.use.getState();
    const rulesChanged = result && !isCurrentKb(result.after, useReasoning.getState());
    if (stage === 'idle' || stage === 'failed' || rulesChanged) compare();
  }, [isVisible]);
  return (
    <div className="analysis compare">
      <CompareBar />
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
