import { FolderOpen, GitCompareArrows, Sheet, SlidersHorizontal, X } from 'lucide-react';
import { useEffect, useState } from 'react';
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
import { rowsInGroup, rowsInNoGroup } from '../../../../src/analysis/diff/impact-words.ts';
import { Differences } from '../../../kit/results/Differences.tsx';
import { useProject } from '../../../state/project/store.ts';
import { saveInList } from './baseline.ts';
import { Edits } from './Edits.tsx';
import { nameOfPicked, PICKED_FILE } from './other-version.ts';
import { RowCount, RowsChanged } from './RowsChanged.tsx';
import { ScopeChoice } from './ScopeChoice.tsx';
import {
  compare,
  compareTask,
  countRows,
  groupsTask,
  impactTask,
  listRevisions,
  listSaves,
  prove,
  useCompare,
  type Versions,
  versionsTask,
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
  const { version, files, saves, revisions, data, reading, groupBy } = useCompare();
  const kb = useReasoning(({ rules }) => rules?.kb);
  const isRunning = compareTask.use(({ stage }) => stage === 'running');
  const compared = versionsTask.use(({ result }) => result?.id);
  const shown = version ?? compared ?? '';
  const [wantsReading, setWantsReading] = useState(false);
  const mayBeMisread = impactTask.use(({ stage, result }) => stage === 'failed' || !!result?.impact.badRowCount);
  const showsReading = wantsReading || mayBeMisread || Object.keys(reading).length > 0;
  const inGit = revisions.map(
    ({ id, subject, date }) => [id, `${date.slice(0, 10)} ${subject.slice(0, 70)} (${id.slice(0, 7)})`] as const,
  );
  const pickVersion = (files: File[]) => choose({ version: PICKED_FILE, files });
  const pickData = (data: File) => choose({ data, reading: {} });
  return (
    <div className="toolbar">
      <Select label="With" labelClass="setting" value={shown} onChange={(version) => choose({ version })}>
        {shown === '' && <option value="">An earlier save</option>}
        {files.length > 0 && <option value={PICKED_FILE}>{nameOfPicked(files)}</option>}
        <optgroup label="Earlier saves">
          {optionsOf(saves.map((save) => [save.id, saveInList(save)] as const))}
        </optgroup>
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
          {showsReading ? (
            <ReadingChoices name={data.name} options={reading} onChange={(reading) => choose({ reading }, countRows)} />
          ) : (
            <IconButton
              icon={SlidersHorizontal}
              label="Say how to read the file"
              onClick={() => setWantsReading(true)}
            />
          )}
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
        <Button primary icon={GitCompareArrows} label="Compare again" disabled={isRunning} onClick={compare} />
      </div>
    </div>
  );
}

function Proof({ versions, isStale }: { versions: Versions; isStale: boolean }) {
  const proof = compareTask.use(({ result }) => result);
  const counts = groupsTask.use(({ result }) => result);
  const doRowsChange = impactTask.use(({ result }) => !!result?.impact.changed);
  if (!proof) return null;
  const [{ before, comparison }, { after }] = [proof, versions];
  return (
    <section className="analysis-result" aria-label="Comparison" data-stale={isStale}>
      <h3 aria-live="polite">
        <Message text={verdictOn(comparison)} />
      </h3>
      {comparison.same && doRowsChange && (
        <Note tone="open">The rows that change lack facts, and one version can decide more without them.</Note>
      )}
      <Differences
        kbs={{ before, after }}
        comparison={comparison}
        ruleOf={(rule) => ruleOf(rule, isStale)}
        rowsOf={(difference) => rowsInGroup(difference, counts)}
        rowsOutside={rowsInNoGroup(counts)}
        onTryHarder={() => prove(versions, THOROUGH)}
        actionsForFacts={(facts) => <OpenInTry kb={after} facts={facts} />}
        actionsOf={(difference) => (
          <>
            <OpenInTry kb={after} facts={difference.facts} variable={difference.path ?? difference.variable} />
            <SaveExample kb={after} facts={difference.facts} expectation={expectationOf(difference)} />
          </>
        )}
      />
      <WorkStatus work={groupsTask} />
    </section>
  );
}

function Answer({ versions }: { versions: Versions }) {
  const rows = impactTask.use(({ result }) => result);
  const isStale = useReasoning((state) => !isCurrentKb(versions.after, state));
  // A condition that cannot be used stops both the count and the proof, and is reported once.
  const proofFault = compareTask.use(({ reason }) => reason);
  const isRepeated = impactTask.use(({ reason }) => !!reason && reason === proofFault);
  return (
    <>
      {isStale && <Note tone="open">Out of date: the rules have changed since. Compare again.</Note>}
      <p className="soft" role="status" aria-label="Baseline">
        Compared with {versions.name}.
      </p>
      {versions.remark && <Note tone="open" text={versions.remark} />}
      {!isRepeated && <WorkStatus work={impactTask} />}
      {rows && (
        <section className="analysis-result" aria-label="Effect on the rows" data-stale={isStale}>
          <RowCount {...rows} />
        </section>
      )}
      <WorkStatus work={compareTask} />
      <div className="compare-columns">
        <Proof versions={versions} isStale={isStale} />
        <Edits edits={versions.edits} isStale={isStale} />
      </div>
      {rows && (
        <section className="analysis-result" aria-label="How the rows change" data-stale={isStale}>
          <RowsChanged after={versions.after} impact={rows.impact} />
        </section>
      )}
    </>
  );
}

export function CompareView() {
  const versions = versionsTask.use(({ result }) => result);
  const isVisible = useNavigation(({ view }) => view === 'compare');
  const isSaving = useProject(({ saving }) => saving);
  useEffect(() => {
    if (!isVisible) return;
    void listRevisions();
    const { stage, result } = versionsTask.use.getState();
    const rulesChanged = result && !isCurrentKb(result.after, useReasoning.getState());
    if (stage === 'idle' || stage === 'failed' || rulesChanged) compare();
  }, [isVisible]);
  useEffect(() => {
    // The details are about Try, and would take a third of the room for the answer.
    if (!isVisible || !useNavigation.getState().detailOpen) return;
    useNavigation.setState({ detailOpen: false });
    return () => useNavigation.setState({ detailOpen: true });
  }, [isVisible]);
  useEffect(() => {
    // A comparison that needs the list says why there is none.
    if (isVisible && !isSaving) listSaves().catch(() => undefined);
  }, [isVisible, isSaving]);
  return (
    <div className="analysis compare">
      <CompareBar />
      <div className="analysis-body">
        <WorkStatus work={versionsTask} />
        {versions && <Answer versions={versions} />}
      </div>
    </div>
  );
}
