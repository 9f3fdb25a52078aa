import { useMemo, useState } from 'react';
import { shortened } from '../../../src/data/values/cell-text.ts';
import { clausesOf } from '../../../src/documents/clauses/clauses.ts';
import type { Citation } from '../../../src/kb/model.ts';
import { fold } from '../../../src/kb/text.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { pushTo } from '../../../src/util/collections.ts';
import { optionGroups, Select } from '../controls/inputs.tsx';
import { bindForm, type Editing, TextBox } from './fields.tsx';

const MOST_LISTED = 300;
const SEARCH = 'Search the policy';

function passagesOf(policies: Source[]) {
  return policies.flatMap(({ path: file, text }) =>
    clausesOf(text).flatMap((clause) => {
      const heading = [...(policies.length > 1 ? [file] : []), ...clause.headings.slice(-2)].join(' › ') || file;
      // A line that ends a sentence is a passage by itself, as in a policy that gives each limit a line.
      const quotes = clause.text.split(/(?<=[.|])[ \t]*\n/).map((quote) => quote.replace(/\s+/g, ' ').trim());
      return quotes.map((quote) => ({ file, quote, heading, searched: fold(`${heading} ${quote}`) }));
    }),
  );
}

/** Picks the words that a rule comes from. They can then be cut down, and are checked against the policy. */
export function QuotePicker({ policies, form, onChange }: Editing<Citation> & { policies: Source[] }) {
  const [passages] = useState(() => passagesOf(policies));
  const [search, setSearch] = useState('');
  const { options, count } = useMemo(() => {
    const words = fold(search).split(/\s+/);
    const groups = new Map<string, [string, string][]>();
    const found = [...passages.entries()].filter(([, { searched }]) => words.every((word) => searched.includes(word)));
    for (const [at, { heading, quote }] of found.slice(0, MOST_LISTED))
      pushTo(groups, heading, [String(at), shortened(quote, 110)]);
    return { options: optionGroups(groups), count: found.length };
  }, [passages, search]);
  if (passages.length === 0) return <p className="soft">Add a policy to the project, and rules can quote it.</p>;

  const picked = passages.findIndex(({ file, quote }) => file === form.file && quote === form.quote);
  const pick = (at: string) =>
    onChange({ file: passages[Number(at)]?.file ?? '', quote: passages[Number(at)]?.quote ?? '' });
  const prompt = count > MOST_LISTED ? 'Pick a passage, or search for more…' : 'Pick a passage…';
  const quote = bindForm({ form, onChange }).field('quote');
  return (
    <>
      <div className="form-quote">
        <TextBox inline type="search" label={SEARCH} hint={SEARCH} value={search} onChange={setSearch} />
        <Select aria-label="Passage" value={picked} onChange={pick}>
          <option value="-1">{count === 0 ? 'No passage has these words' : prompt}</option>
          {options}
        </Select>
      </div>
      {form.file && <TextBox label="Quote, which you may cut down" rows={2} {...quote} />}
    </>
  );
}
