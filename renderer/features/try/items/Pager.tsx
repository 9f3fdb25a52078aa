import { ChevronLeft, ChevronRight } from 'lucide-react';
import { IconButton } from '../../../kit/controls/Button.tsx';
import { Select } from '../../../kit/controls/inputs.tsx';
import { ITEMS_ON_A_PAGE, showPage } from '../navigation/layout-store.ts';

/** Turns the pages of a list that has more than one. */
export function Pager({ list, label, page, count }: { list: string; label: string; page: number; count: number }) {
  const pages = Array.from({ length: Math.ceil(count / ITEMS_ON_A_PAGE) }, (_, at): [string, string] => {
    const [first, last] = [at * ITEMS_ON_A_PAGE + 1, Math.min(count, (at + 1) * ITEMS_ON_A_PAGE)];
    return [String(at), first === last ? `Item ${first}` : `Items ${first} to ${last}`];
  });
  if (pages.length < 2) return null;
  const turn = (to: number) => showPage(list, to);
  return (
    <div className="pager row">
      <IconButton icon={ChevronLeft} label="Earlier items" disabled={page === 0} onClick={() => turn(page - 1)} />
      <Select aria-label={`Page of ${label}`} options={pages} value={page} onChange={(to) => turn(Number(to))} />
      <IconButton
        icon={ChevronRight}
        label="Later items"
        disabled={page === pages.length - 1}
        onClick={() => turn(page + 1)}
      />
    </div>
  );
}
