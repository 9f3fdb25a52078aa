import type { ReactNode } from 'react';
import type { Finding, FindingKind, Verification } from '../../../src/analysis/verify/finding.ts';
import { isFinal, mostSeriousFirst } from '../../../src/analysis/verify/standing.ts';
import { KIND_WORDS, searchesIn, verdictOn } from '../../../src/analysis/verify/summary.ts';
import type { JsonObject } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { counted } from '../../../src/util/wording.ts';
import { Paragraph } from '../controls/Message.tsx';
import { Paged, PagedList } from '../controls/Paged.tsx';
import { Status, type Tone } from '../controls/Status.tsx';
import { ExampleBar, Inconclusive, SmallPrint, TryHarder } from './analysis-parts.tsx';

export const FINDING_TONES: Record<FindingKind, Tone> = {
  'impossible-requirement': 'bad',
  loophole: 'bad',
  conflict: 'bad',
  failure: 'bad',
  gap: 'bad',
  'dead-rule': 'open',
  'redundant-rule': 'open',
  inconclusive: 'open',
};

interface Props {
  kb: CompiledKb;
  verification: Verification;
  isStale: boolean;
  /** The work goes on, so only the findings are shown, in the order in which they came. */
  isRunning?: boolean;
  /** Links to the rules that a finding is about. */
  linksOf(finding: Finding): ReactNode;
  /** The buttons for one of its examples. */
  actionsOf?(finding: Finding, facts: JsonObject): ReactNode;
  onTryHarder(): void;
}

function Searches(verification: Verification) {
  return (
    <PagedList className="searches" aria-label="What was looked for" items={searchesIn(verification)} first={50}>
      {({ standing, sought }) => (
        <>
          <Status name={`search-${standing}`} /> <span>{sought}</span>
        </>
      )}
    </PagedList>
  );
}

export function Findings({ kb, verification, isStale, isRunning, linksOf, actionsOf, onTryHarder }: Props) {
  const { bounded } = verification;
  const findings = isRunning ? verification.findings.filter(isFinal) : mostSeriousFirst(verification).findings;
  const example = (finding: Finding, facts: JsonObject) => (
    <ExampleBar inputs={kb.inputs} facts={facts}>
      {actionsOf?.(finding, facts)}
    </ExampleBar>
  );
  return (
    <div className="analysis-result" data-stale={isStale}>
      <h3 aria-live="polite">
        {isStale ? 'Before the last change: ' : ''}
        {isRunning ? `${counted(findings.length, 'finding')} so far` : verdictOn(verification)}
      </h3>
      {!isRunning && <Searches {...verification} />}
      {findings.length > 0 && (
        <ul className="cards" aria-label="Findings">
          <Paged items={findings} first={30}>
            {(finding, at) => (
              <li key={`${at} ${finding.message}`} className="finding" data-tone={FINDING_TONES[finding.kind]}>
                <header>
                  <h4>{KIND_WORDS[finding.kind]}</h4>
                  {!isStale && linksOf(finding)}
                  {finding.kind === 'inconclusive' && !finding.facts && <TryHarder onClick={onTryHarder} />}
                </header>
                <Paragraph text={finding.message} />
                {finding.facts && example(finding, finding.facts)}
                {finding.others?.map(({ facts, message, path }) => (
                  <div key={JSON.stringify(facts)} className="analysis-result">
                    <p>{message}</p>
                    {example({ ...finding, ...(path && { path }) }, facts)}
                  </div>
                ))}
              </li>
            )}
          </Paged>
        </ul>
      )}
      {!isRunning && <Inconclusive lines={bounded.map(({ message }) => message)} onTryHarder={onTryHarder} />}
      <SmallPrint {...verification} />
    </div>
  );
}
