import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { counted } from '../../../../src/util/wording.ts';
import { STATUSES } from '../../../kit/controls/Status.tsx';
import type { Answer } from '../../../state/try/answer.ts';
import { type ItemResult, isAbsent } from '../../../state/try/item-results.ts';
import { tabledLists } from './result-room.ts';

/** The padding under the last line, in pixels. */
const SLACK = 12;
const MAX_NAMED = 4;

/** For each item, its results that are not settled, or that other items do not have, such as a refusal. */
function standingOut(items: ItemResult[]): (item: ItemResult) => string[] {
  const rare = new Set(items.flatMap(({ fields }) => fields.filter(isAbsent).map(({ variable }) => variable)));
  return (item) =>
    item.fields
      .filter((field) => field.isResult && !isAbsent(field) && (rare.has(field.variable) || field.status !== 'decided'))
      .map(({ label, status, value }) => {
        const words = status === 'decided' ? value : STATUSES[status].word.toLowerCase();
        return `${item.label}: ${label} ${words}`;
      });
}

/** What lies below the part of the body that is in sight. It is empty if nothing does. */
function whatIsBelow(body: HTMLElement, answer: Answer | undefined): string {
  // The notice takes room itself, which must not count as a reason for it.
  const room = body.clientHeight + (body.nextElementSibling?.clientHeight ?? 0);
  if (body.scrollHeight - body.scrollTop - room <= SLACK) return '';
  const { bottom } = body.getBoundingClientRect();
  const rows = [...body.querySelectorAll<HTMLElement>('[data-item-row]')];
  const seen = new Set(
    rows.flatMap((row) => (row.getBoundingClientRect().bottom <= bottom ? [row.dataset.itemRow] : [])),
  );
  const all = answer?.kind === 'decided' ? tabledLists(answer).flatMap(({ items }) => items) : [];
  const hidden = all.filter(({ path }) => !seen.has(path));
  if (hidden.length === 0) return 'More below';
  const count = counted(hidden.length, hidden.length < all.length ? 'more item' : 'item');
  const notable = hidden.flatMap(standingOut(all));
  const named = [...notable.slice(0, MAX_NAMED), ...(notable.length > MAX_NAMED ? ['…'] : [])];
  return [`${count} below`, ...named].join(' · ');
}

/** The part of the result that scrolls. It may be cut between two lines and seem whole, so it says what is out of sight. */
export function ResultBody({ answer, children }: { answer: Answer | undefined; children: ReactNode }) {
  const body = useRef<HTMLDivElement>(null);
  const [below, setBelow] = useState('');
  useEffect(() => {
    const box = body.current as HTMLDivElement;
    const look = () => setBelow(whatIsBelow(box, answer));
    const sizes = new ResizeObserver(look);
    for (const part of [box, ...box.children]) sizes.observe(part);
    box.addEventListener('scroll', look);
    return () => {
      sizes.disconnect();
      box.removeEventListener('scroll', look);
    };
  }, [answer]);
  const scrollOn = () => body.current?.scrollBy({ top: body.current.clientHeight - SLACK });
  return (
    <>
      <div ref={body} className="result-body stack">
        {children}
      </div>
      {below && (
        <button type="button" className="result-below small" title={below} onClick={scrollOn}>
          <ArrowDown />
          <span>{below}</span>
        </button>
      )}
    </>
  );
}
