import { ChevronDown, ChevronRight } from 'lucide-react';
import { createContext, type KeyboardEvent, use, useState } from 'react';
import { shortQuote } from '../../../src/engine/why/text.ts';
import type { Why, WhyRule, WhyStep } from '../../../src/engine/why/why.ts';
import { headingOf, isSum, nameOf, reasonsIn, verdictIn } from '../../../src/formats/exporting/why-parts.ts';
import type { Citation, Place } from '../../../src/kb/model.ts';
import { Counts } from '../../../src/util/collections.ts';
import { capitalised, listed } from '../../../src/util/wording.ts';
import { LinkButton } from '../controls/Button.tsx';
import { Paragraph } from '../controls/Message.tsx';
import { Paged, PagedList } from '../controls/Paged.tsx';
import { Status } from '../controls/Status.tsx';

interface Props {
  why: Why;
  /** Without these, rules and quotes are plain text. */
  onRule?(rule: WhyRule): void;
  onQuote?(source: Citation, citedAt: Place): void;
  /** Where the tree notes which lines are open. Give one to have that outlast the tree. */
  opened?: Map<string, boolean>;
  /** The few figures that the first result is made of start open too. */
  opensCause?: boolean;
}

const Tree = createContext(undefined as unknown as Props & Required<Pick<Props, 'opened'>>);

/** Where a line stands: an `id` that stays the same when the facts change, and the steps that it is inside. */
interface Position {
  id: string;
  above: readonly WhyStep[];
}

interface Entry {
  label: string;
  value: string;
  sign?: string | undefined;
  /** What the line opens. A figure that is a fact, or stands in the rule, has neither. */
  step?: WhyStep | undefined;
  rule?: WhyRule;
  isMinor?: boolean;
}

/** Deeper lines start again at the margin, so that they keep their width. */
const LEVELS = 6;
const QUOTE_LENGTH = 160;
const FIRST_LINES = 50;
const FEW_LINES = 3;

function Line({ entry, id, above, startsOpen }: Position & { entry: Entry; startsOpen: boolean }) {
  const { label, value, sign, step, rule, isMinor } = entry;
  const { opened } = use(Tree);
  const [, redraw] = useState({});
  const isOpen = opened.get(id) ?? startsOpen;
  const isCircular = step && above.includes(step);
  const words = (
    <>
      <span className="why-label">
        {label} {isCircular && <span className="soft">(see above)</span>}
      </span>{' '}
      <span className="why-value">
        {sign && `${sign} `}
        {step && step.status !== 'decided' ? <Status name={step.status} /> : value}
      </span>
    </>
  );
  if (isCircular || !(step || rule)) return <li className="why-line">{words}</li>;
  const toggle = () => {
    opened.set(id, !isOpen);
    redraw({});
  };
  return (
    <li>
      <button type="button" className="why-line hoverable" data-minor={isMinor} aria-expanded={isOpen} onClick={toggle}>
        {isOpen ? <ChevronDown /> : <ChevronRight />}
        {words}
      </button>
      {isOpen && (
        <div className="why-body" data-restarts={!!step && above.length % LEVELS === LEVELS - 1}>
          {step && <Step step={step} id={id} above={[...above, step]} />}
          {rule && <Rule rule={rule} id={id} above={above} />}
        </div>
      )}
    </li>
  );
}

function Lines({ entries, id, above, total }: Position & { entries: Entry[]; total?: string | undefined }) {
  const { why, opensCause } = use(Tree);
  const isCause = !!opensCause && above.length === 1 && above[0] === why.steps[0] && entries.length <= FEW_LINES;
  const seen = new Counts<string>();
  const item = above.at(-1)?.item ?? (entries.every(({ step }) => step?.item) ? entries[0]?.step?.item : undefined);
  return (
    <ul className="why-lines">
      <Paged items={entries} first={FIRST_LINES}>
        {(entry, at) => {
          // A label may hold figures, which change. Without its item, the same lines are open for the next one.
          const name = entry.step?.name.replace(`${item}.`, '.') ?? `${entry.rule?.id} ${entry.rule?.item}`;
          seen.add(name);
          const own = `${id}/${name} ${seen.get(name)}`;
          const startsOpen = above.length === 0 ? at === 0 : isCause && !entry.isMinor;
          return <Line key={own} entry={entry} id={own} above={above} startsOpen={startsOpen} />;
        }}
      </Paged>
      {total && (
        <li className="why-line why-total">
          <span className="why-label">Total</span> <span className="why-value">{total}</span>
        </li>
      )}
    </ul>
  );
}

function RuleLink({ rule }: { rule: WhyRule }) {
  const { onRule } = use(Tree);
  return onRule ? <LinkButton label={nameOf(rule)} onClick={() => onRule(rule)} /> : nameOf(rule);
}

function Quote({ rule: { sources, place } }: { rule: WhyRule }) {
  const { onQuote } = use(Tree);
  const [source] = sources;
  if (!source) return null;
  const words = (
    <>
      “{shortQuote(source, QUOTE_LENGTH)}” <cite>{source.file}</cite>
    </>
  );
  return onQuote ? (
    <button type="button" className="quote" title={source.quote} onClick={() => onQuote(source, place)}>
      {words}
    </button>
  ) : (
    <p className="quote">{words}</p>
  );
}

function Rule({ rule, ...position }: Position & { rule: WhyRule }) {
  const { why } = use(Tree);
  const { when, working, terms, because, value, isOpen, uses = [] } = rule;
  const entries = terms?.map(({ step, sign, ...term }, at) => ({
    ...term,
    sign: at > 0 || sign !== '+' ? sign : undefined,
    step: step === undefined ? undefined : why.steps[step],
  }));
  return (
    <>
      {because && <p className="because">{because}</p>}
      <div className="why-grounds">
        {working && working !== value && !terms && <span className="why-working">= {working}</span>}{' '}
        <span>
          {isOpen ? 'Perhaps by' : 'By'} <RuleLink rule={rule} />
        </span>{' '}
        {when.map((test) => (
          <span key={test} className="why-test">
            <Status name={isOpen ? 'unknown' : 'met'} iconOnly /> {capitalised(test)}
          </span>
        ))}
        <Quote rule={rule} />
      </div>
      {entries && (
        <Lines
          entries={entries}
          total={position.above.at(-1)?.status === 'decided' ? value : undefined}
          {...position}
        />
      )}
      <Used uses={uses.filter((at) => !terms?.some(({ step }) => step === at))} isAfterSum={!!terms} {...position} />
    </>
  );
}

/** The steps that are not lines of a sum. Those that only ruled something out come last. */
function Used({ uses, isAfterSum, id, above }: Position & { uses: number[]; isAfterSum: boolean }) {
  const { steps } = use(Tree).why;
  const minor = new Set(above.at(-1)?.minorUses);
  const entries = uses
    .toSorted((a, b) => Number(minor.has(a)) - Number(minor.has(b)))
    .map((at) => ({ ...(steps[at] as WhyStep), step: steps[at], isMinor: minor.has(at) }));
  if (entries.length === 0) return null;
  return (
    <>
      {isAfterSum && <p className="soft small">It also uses</p>}
      <Lines entries={entries} id={`${id} uses`} above={above} />
    </>
  );
}

function Step({ step, ...position }: Position & { step: WhyStep }) {
  const { rules, notes, nearestMiss, uses, kind } = step;
  const [only] = rules.length === 1 && kind !== 'total' ? rules : [];
  const ofRules = new Set(rules.flatMap(({ terms = [], uses = [] }) => [...terms.map((term) => term.step), ...uses]));
  const entries = rules.map((rule, at) => ({
    label: headingOf(rule),
    value: `${rule.isOpen ? 'perhaps ' : ''}${rule.value}`,
    sign: kind === 'total' && at > 0 ? '+' : undefined,
    rule,
  }));
  return (
    <>
      {only && <Rule rule={only} {...position} />}
      {!only && rules[0] && <Lines entries={entries} total={isSum(step) ? step.value : undefined} {...position} />}
      {notes.map((note) => (
        <Paragraph key={note} text={note} />
      ))}
      {nearestMiss && (
        <>
          <p>
            <strong>Nearest miss:</strong> <RuleLink rule={nearestMiss} /> would give {nearestMiss.value}, but{' '}
            {listed(nearestMiss.when)}.
          </p>
          <Quote rule={nearestMiss} />
        </>
      )}
      <Used uses={uses.filter((at) => !ofRules.has(at))} isAfterSum={ofRules.size > 0} {...position} />
    </>
  );
}

/** The arrow keys work as in a tree of files. Tab also reaches the links. */
function moveByKey(event: KeyboardEvent<HTMLElement>): void {
  const line = (event.target as HTMLElement).closest<HTMLElement>('button.why-line');
  if (!line || event.altKey || event.ctrlKey || event.metaKey) return;
  const lines = [...event.currentTarget.querySelectorAll<HTMLElement>('button.why-line')];
  const [at, isOpen] = [lines.indexOf(line), line.ariaExpanded === 'true'];
  const move = {
    ArrowDown: () => lines[at + 1]?.focus(),
    ArrowUp: () => lines[at - 1]?.focus(),
    Home: () => lines[0]?.focus(),
    End: () => lines.at(-1)?.focus(),
    ArrowRight: () =>
      isOpen ? line.nextElementSibling?.querySelector<HTMLElement>('button.why-line')?.focus() : line.click(),
    ArrowLeft: () =>
      isOpen ? line.click() : (line.closest('.why-body')?.previousElementSibling as HTMLElement | undefined)?.focus(),
  }[event.key];
  if (!move) return;
  event.preventDefault();
  move();
}

/** The results of a decision, each of which opens a step at a time. Only what is open is drawn. */
export function WhyTree(props: Props) {
  const [own] = useState(() => new Map<string, boolean>());
  const { why, opened = own } = props;
  const results = why.results.flatMap((at) => why.steps[at] ?? []);
  const [verdict, more] = [verdictIn(why), why.summary.at(-1)?.match(/^There are [\d,]+ more items\./)?.[0]];
  const isInSight = (reason: string) => results[0]?.rules.length === 1 && results[0].rules[0]?.because === reason;
  return (
    <Tree value={{ ...props, opened }}>
      <section className="why" aria-label="Why" onKeyDown={moveByKey}>
        <Lines entries={results.map((step) => ({ ...step, step }))} id="" above={[]} />
        {verdict && <p>{verdict}</p>}
        {more && <p>{more}</p>}
        {reasonsIn(why, isInSight).map(({ heading, reasons }) => (
          <section key={heading} aria-label={heading}>
            <h3>{heading}</h3>
            <PagedList items={reasons} first={FIRST_LINES}>
              {(reason) => reason}
            </PagedList>
          </section>
        ))}
        {why.assumed[0] && (
          <section aria-label="Assumed, because they were not given">
            <h3>Assumed, because they were not given</h3>
            <PagedList items={why.assumed} first={10}>
              {({ label, value }) => `${label} is ${value}`}
            </PagedList>
          </section>
        )}
      </section>
    </Tree>
  );
}
