import { Check, ShieldCheck } from 'lucide-react';
import { useEffect } from 'react';
import type { Finding } from '../../../../src/analysis/verify/finding.ts';
import { caseVariablesOf } from '../../../../src/kb/item-fields.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import { counted } from '../../../../src/util/wording.ts';
import { Button, LinkButton } from '../../../kit/controls/Button.tsx';
import { Note } from '../../../kit/controls/Note.tsx';
import { FINDING_TONES, Findings } from '../../../kit/results/Findings.tsx';
import { WorkStatus } from '../../../kit/results/WorkStatus.tsx';
import { variableLabel } from '../../../kit/values/words.ts';
import { THOROUGH } from '../../../state/analysis/analyse.ts';
import { showPlace } from '../../../state/navigation.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { type Expectation, NO_EXPECTATION, OpenInTry, SaveExample } from '../examples/ExampleButtons.tsx';
import './editor-markers.ts';
import { isCurrentKb, useFindings, verifyRules, verifyTask } from '../../../state/analysis/findings.ts';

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
  const { stage, result } = verifyTask.use();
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
        {result && (
          <Findings
            {...result}
            isStale={isStale}
            linksOf={linksOf}
            onTryHarder={() => verifyRules(THOROUGH)}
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
