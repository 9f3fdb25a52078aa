import { ShieldQuestion, WandSparkles } from 'lucide-react';
import { hasHoles, type Strength, sentencesFor, strengthInWords } from '../../../src/analysis/strength/report.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { PagedList } from '../../kit/controls/Paged.tsx';
import { Status } from '../../kit/controls/Status.tsx';
import { SmallPrint, TryHarder } from '../../kit/results/analysis-parts.tsx';
import { WorkStatus } from '../../kit/results/WorkStatus.tsx';
import { THOROUGH } from '../../state/analysis/analyse.ts';
import { currentRun, useCases } from '../../state/cases/store.ts';
import { checkStrength, strengthCheck } from '../../state/cases/strength.ts';
import { showPlace } from '../../state/navigation.ts';
import { openDialog } from './actions.ts';

const STATUS_OF = {
  unnoticed: 'slip-unnoticed',
  unsettled: 'slip-unsettled',
  untried: 'slip-unsettled',
  unconfirmed: 'slip-unconfirmed',
} as const;

function Slips({ strength }: { strength: Strength }) {
  return (
    <PagedList className="problems" aria-label="Slips" items={sentencesFor(strength).flat()} first={100}>
      {({ standing, message, place }) => (
        <button type="button" onClick={() => showPlace(place)}>
          <Status name={STATUS_OF[standing]} />
          <span>{message}</span>
          <span className="soft">
            {place.file ? `${place.file}, line` : 'Line'} {place.line}
          </span>
        </button>
      )}
    </PagedList>
  );
}

/** The small mistakes in the rules that no confirmed case would notice. */
export function StrengthList() {
  const { stage, result } = strengthCheck.use();
  const run = useCases(currentRun);
  const blocked = useCases((state) => state.blocked);
  const check = (label: string) => <Button label={label} disabled={!run} onClick={() => checkStrength()} />;
  const isCurrent = result?.run === run;
  return (
    <div className="coverage strength">
      <WorkStatus work={strengthCheck} />
      {stage !== 'running' && !result && (
        <Empty icon={ShieldQuestion} title="Would the cases notice a slip?">
          <p>
            {blocked ??
              'Hornbook makes small mistakes in a copy of the rules, and lists those with which every case still passes.'}
          </p>
          {check('Check the strength')}
        </Empty>
      )}
      {stage !== 'running' && result && (
        <>
          <header className="row wraps">
            <p role="status" aria-label="Strength">
              {strengthInWords(result.strength)}
            </p>
            {isCurrent && result.strength.slips.some(({ standing }) => STATUS_OF[standing] === 'slip-unsettled') && (
              <TryHarder onClick={() => checkStrength(THOROUGH)} />
            )}
            {isCurrent && hasHoles(result.strength) && (
              <Button icon={WandSparkles} label="Generate cases for these" onClick={() => openDialog('generate')} />
            )}
          </header>
          {!isCurrent && (
            <Note tone="open" action={check('Check again')}>
              The rules or the cases have changed since this was checked.
            </Note>
          )}
          <SmallPrint notes={result.strength.notes} />
          <Slips strength={result.strength} />
        </>
      )}
    </div>
  );
}
