import { useEffect, useEffectEvent } from 'react';
import type { Finding } from '../../../src/analysis/verify/finding.ts';
import { isActive, type Review } from '../../../src/draft/review/review.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { FINDING_TONES, Findings } from '../../kit/results/Findings.tsx';
import { WorkStatus } from '../../kit/results/WorkStatus.tsx';
import { kbJson, THOROUGH } from '../../state/analysis/analyse.ts';
import { compareDrafts, useOpinion, verifyDraft, verifyDraftTask } from './analyses.ts';
import { SecondOpinion } from './SecondOpinion.tsx';
import { showEntry } from './selection.ts';
import { useDraft } from './store.ts';

const PAUSE_MS = 400;

/** Keeps the checks in step with the rules as they would be if every open proposal were accepted. */
export function useChecking(review: Review): void {
  const rules = review.kb && review.entries.length > 0 ? kbJson(review.kb) : undefined;
  const isDrafting = useDraft((state) => state.running !== undefined);
  const second = useOpinion(({ opinion }) => opinion?.review.kb);
  const verify = useEffectEvent(() => verifyDraft(review));
  const compare = useEffectEvent(() => compareDrafts(review.kb, second));
  useEffect(() => {
    const pause = rules && !isDrafting ? setTimeout(verify, PAUSE_MS) : undefined;
    return () => {
      clearTimeout(pause);
      verifyDraftTask.reset();
    };
  }, [rules, isDrafting]);
  useEffect(() => {
    if (rules && second) compare();
    return () => compareDrafts(undefined, undefined);
  }, [rules, second]);
}

/** The badge on the Checks tab. */
export function CheckCount() {
  const { stage, result } = verifyDraftTask.use();
  const findings = result?.verification.findings ?? [];
  if (stage !== 'done') return null;
  return (
    <span className="count" data-tone={findings[0] ? FINDING_TONES[findings[0].kind] : 'plain'}>
      {findings.length} found
    </span>
  );
}

/** The draft's entries that a finding is about. */
function entriesOf({ rules, variable, ensure }: Finding, { entries, kb }: Review) {
  const own = kb?.rules.filter(({ id }) => rules.includes(id)) ?? [];
  return entries.filter(isActive).filter(({ name, kind, concludes, text }) => {
    if (kind === 'ensure') return name === ensure;
    if (rules.length === 0) return concludes.includes(variable ?? '');
    // The entry of a `first match` is named after its first rule, so its other rules are looked for in its text.
    const isInGroup = (id: string) => kind === 'first match' && text.split(/\s+/).includes(id);
    return (
      concludes.length > 0 &&
      own.some(({ id, table }) => [id, table].includes(kind === 'default' ? `default ${name}` : name) || isInGroup(id))
    );
  });
}

export function Checks({ review }: { review: Review }) {
  const result = verifyDraftTask.use((state) => state.result);
  const linksOf = (finding: Finding) =>
    entriesOf(finding, review)
      .slice(0, 6)
      .map((entry) => <LinkButton key={entry.id} label={entry.title} onClick={() => showEntry(entry)} />);
  if (review.entries.length === 0) {
    return (
      <div className="analysis-body">
        <p className="soft">Once there is a draft, it is checked here for conflicts and gaps.</p>
      </div>
    );
  }
  return (
    <div className="analysis-body">
      {!review.kb && (
        <Note tone="open">The draft has errors. It is checked for conflicts and gaps once they are mended.</Note>
      )}
      <WorkStatus work={verifyDraftTask} />
      {result && (
        <Findings {...result} isStale={false} linksOf={linksOf} onTryHarder={() => verifyDraft(review, THOROUGH)} />
      )}
      <SecondOpinion review={review} />
    </div>
  );
}
