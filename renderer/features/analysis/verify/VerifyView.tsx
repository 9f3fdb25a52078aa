import { Check, ShieldCheck } from 'lucide-react';
import { useEffect } from 'react';
import { DEFAULT_BUDGET } from '../../../../src/analysis/limits.ts';
import type { Finding } from '../../../../src/analysis/verify/finding.ts';
import { isFinal } from '../../../../src/analysis/verify/standing.ts';
import { variableLabel } from '../../../../src/data/values/in-words.ts';
import { caseVariablesOf } from '../../../../src/kb/item-fields.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import { counted } from '../../../../src/util/wording.ts';
import { Button, LinkButton } from '../../../kit/controls/Button.tsx';
import { Select } from '../../../kit/controls/inputs.tsx';
import { Note } from '../../../kit/controls/Note.tsx';
import { FINDING_TONES, Findings } from '../../../kit/results/Findings.tsx';
import { WorkStatus } from '../../../kit/results/WorkStatus.tsx';
import { type LimitOverrides, THOROUGH } from '../../../state/analysis/analyse.ts';
import { showPlace } from '../../../state/navigation.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { type Expectation, NO_EXPECTATION, OpenInTry, SaveExample } from '../examples/ExampleButtons.tsx';
import './editor-markers.ts';
import { isCurrentKb, useBudget, useFindings, verifyRules, verifyTask } from '../../../state/analysis/findings.ts';

const BUDGETS = [DEFAULT_BUDGET, 300, 1800];

const minutes = (seconds: number): string => counted(seconds / 60, 'minute');

/** The kinds of finding in which a variable gets no value. */
const LACKS_VALUE: Finding['kind'][] = ['conflict', 'gap', 'failure'];
const EXPECTS_OPPOSITE = 'It will expect the opposite of what the rules give now, so it fails until they are mended.';

/** A finding shows the rules going wrong, so a case that is saved from it must not expect what they give now. */
function expectationOf({ kind, variable: name, path, expect }: Finding, kb: CompiledKb): Expectation {
  if (expect) return { expect, words: EXPECTS_OPPOSITE };
  // A field has no outcome of its own where it is the list of items that fails.
  const variable = path ?? caseVariablesOf(kb).find((each) => each.name === name)?.name;
  if (variable === undefined || !LACKS_VALUE.includes(kind)) return NO_EXPECTATION;
  const words = `It will expect ${variableLabel(kb, variable)} to get a value, so it fails until the rules are mended. Fill in the right value in the Cases view.`;
  return { status: { [variable]: 'decided' }, words };
}

const linksOf = ({ places }: Finding) =>
  places.slice(0, 6).map((place) => (
    <LinkButton key={JSON.stringify(place)} onClick={() => showPlace(place)}>
      {place.file ? `${place.file}, line` : 'Line'} {place.line}
    </LinkButton>
  ));

/** The badge on the Verify tab. */
export function FindingCount() {
  const findings = useFindings();
  const result = verifyTask.use((state) => state.result);
  const isProved = useReasoning((state) => !!result?.verification.proved && isCurrentKb(result.kb, state));
  if (!isProved && !findings[0]) return null;
  const tone = findings[0] ? FINDING_TONES[findings[0].kind] : 'good';
  const words = isProved ? 'proved' : counted(findings.length, 'finding');
  return (
    <span className="count" data-tone={tone} role="img" aria-label={words} title={words}>
      {isProved ? <Check /> : findings.length}
    </span>
  );
}

export function VerifyView() {
  const { stage, result: finished, soFar } = verifyTask.use();
  // Until there is something to show, the last result stays, so that a run after each edit does not flicker.
  const isRunning = !!soFar?.verification.findings.some(isFinal);
  const result = isRunning ? soFar : finished;
  const budget = useBudget();
  const longer = BUDGETS.find((seconds) => seconds > budget) ?? budget;
  const verifyLonger = (limits: LimitOverrides = {}) => {
    useBudget.setState(longer, true);
    verifyRules(limits);
  };
  const isStale = useReasoning((state) => !isCurrentKb(result?.kb, state));
  const hasErrors = useReasoning((state) => state.outOfDate);
  useEffect(() => {
    if (verifyTask.use.getState().stage === 'idle') verifyRules();
  }, []);
  return (
    <div className="analysis">
      <div className="toolbar">
        <span className="soft">Cases try the facts that someone thought of. This checks all of them.</span>
        <div className="toolbar-end">
          <Select
            aria-label="Time limit"
            title="How long Verify may take"
            value={budget}
            onChange={(seconds) => useBudget.setState(Number(seconds), true)}
          >
            {BUDGETS.map((seconds) => (
              <option key={seconds} value={seconds}>
                Up to {minutes(seconds)}
              </option>
            ))}
          </Select>
          <Button
            primary={isStale || !result}
            icon={ShieldCheck}
            label="Verify again"
            disabled={stage === 'running'}
            onClick={() => verifyRules()}
          />
        </div>
      </div>
      <div className="analysis-body">
        <WorkStatus work={verifyTask} />
        {result && isStale && stage === 'done' && (
          <Note tone="open">Out of date: the rules have changed since{hasErrors && ', and have errors'}.</Note>
        )}
        {result?.verification.unfinished && !isStale && stage === 'done' && (
          <Note
            tone="open"
            action={longer > budget && <LinkButton label={`Allow ${minutes(longer)}`} onClick={() => verifyLonger()} />}
          >
            The time ran out before everything was settled.
          </Note>
        )}
        {result && (
          <Findings
            {...result}
            isStale={isStale}
            isRunning={isRunning}
            linksOf={linksOf}
            onTryHarder={() => verifyLonger(result.verification.unfinished ? {} : THOROUGH)}
            actionsOf={(finding, facts) => (
              <>
                <OpenInTry kb={result.kb} facts={facts} variable={finding.path ?? finding.variable} />
                <SaveExample kb={result.kb} facts={facts} expectation={expectationOf(finding, result.kb)} />
              </>
            )}
          />
        )}
      </div>
    </div>
  );
}
