import { ArrowLeft, ChevronLeft, ChevronRight, MessageSquareText } from 'lucide-react';
import { memo, useDeferredValue, useEffect, useRef, useState } from 'react';
import { byRelevance, type ValueRead, type VariableExplanation } from '../../../../src/engine/explain/explanation.ts';
import { counted } from '../../../../src/util/wording.ts';
import { IconButton, LinkButton } from '../../../kit/controls/Button.tsx';
import { Empty } from '../../../kit/controls/Empty.tsx';
import { Message } from '../../../kit/controls/Message.tsx';
import { Paged, PagedList } from '../../../kit/controls/Paged.tsx';
import { Status } from '../../../kit/controls/Status.tsx';
import { showDetail } from '../../../state/navigation.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import type { Decided } from '../../../state/try/answer.ts';
import { isInside } from '../../../state/try/item-names.ts';
import type { ItemResult, ListResult } from '../../../state/try/item-results.ts';
import { explainItem, listHolding } from '../items/find-item.ts';
import { ItemTable } from '../items/ItemTable.tsx';
import './explanation.css';
import { RuleDetails } from './RuleDetails.tsx';

/** How many conditions of one variable are drawn at first. A row of a wide table has dozens. */
const MOST_CONDITIONS = 60;

function VariableDetails({ variable, first }: { variable: VariableExplanation; first: number }) {
  const { sentence, status, rules } = variable;
  const [showsRest, setShowsRest] = useState(false);
  const ordered = rules.toSorted(byRelevance);
  const relevant = ordered.filter(({ result }) => result !== 'not-met' && result !== 'skipped');
  // When no rule applied, the reasons why not are all there is to show.
  const rest = relevant.length === 0 ? 0 : ordered.length - relevant.length;
  const fitting = Math.ceil(MOST_CONDITIONS / (ordered[0]?.conditions.length || 1));
  return (
    <li className="explanation-part">
      <h3>
        <Status name={status} iconOnly />
        <span>
          <Message text={sentence} />
        </span>
      </h3>
      <ul>
        <Paged items={rest === 0 || showsRest ? ordered : relevant} first={Math.min(first, fitting)}>
          {(rule) => <RuleDetails key={`${rule.item} ${rule.id}`} rule={rule} />}
        </Paged>
        {rest > 0 && (
          <li className="more">
            <LinkButton aria-expanded={showsRest} onClick={() => setShowsRest(!showsRest)}>
              {showsRest ? 'Hide' : 'Show'} {rest === 1 ? 'the rule that does' : `the ${rest} rules that do`} not apply
            </LinkButton>
          </li>
        )}
      </ul>
    </li>
  );
}

const FIRST_VARIABLES = 20;

function Variables({ variables }: { variables: VariableExplanation[] }) {
  // With many rules, the variables share a budget, so that about as much is drawn however many there are.
  const first = variables.slice(0, FIRST_VARIABLES);
  const shown = first.reduce((sum, { rules }) => sum + rules.length, 0) > 100 ? first.length : 1;
  return (
    <ul>
      <Paged items={variables} first={FIRST_VARIABLES}>
        {(variable) => (
          <VariableDetails key={variable.name} variable={variable} first={Math.min(12, Math.ceil(40 / shown))} />
        )}
      </Paged>
    </ul>
  );
}

const Facts = ({ title, facts }: { title: string; facts: readonly Omit<ValueRead, 'name'>[] }) =>
  facts.length > 0 && (
    <section className="explanation-part" aria-label={title}>
      <h3>{title}</h3>
      <PagedList className="given" items={facts} first={50}>
        {({ label, value }) => (
          <>
            <span className="soft">{label}:</span> {value}
          </>
        )}
      </PagedList>
    </section>
  );

/** Each item's results and working, from which one item is picked to be explained. */
const Lists = ({ lists }: { lists: ListResult[] }) =>
  lists.map(
    (list) =>
      list.items.length > 0 && (
        <section key={list.name} className="explanation-part" aria-label={`Each item of ${list.label}`}>
          <h3>
            Each item of {list.label} <span className="soft">Choose one to see why.</span>
          </h3>
          <ItemTable list={list} shows={() => true} hasMessages onPick={explainItem} />
        </section>
      ),
  );

const ASSUMED = 'Assumed, because they were not given';

function WholeCase({ answer: { explanation, lists } }: { answer: Decided }) {
  const ofItems = new Set(lists.flatMap(({ items }) => items.flatMap(({ fields }) => fields.map(({ path }) => path))));
  const given = explanation.facts.flatMap((fact) => {
    const count = lists.find(({ name }) => name === fact.name)?.items.length;
    // Each item's facts are shown with that item.
    return fact.given ? { ...fact, value: count ? counted(count, 'item') : fact.value } : [];
  });
  return (
    <>
      <Variables variables={explanation.variables.filter(({ name }) => !ofItems.has(name))} />
      <Lists lists={lists} />
      <Facts title="Given facts" facts={given} />
      <Facts title={ASSUMED} facts={explanation.assumed ?? []} />
    </>
  );
}

/** The fields of one item, then those of the items around it, and then what they rest on in the whole case. */
function OneItem({ answer, list, item }: { answer: Decided; list: ListResult; item: ItemResult }) {
  const { explanation, lists } = answer;
  const owners = lists.flatMap(({ items }) => items.filter(({ path }) => isInside(item.path, path))).toReversed();
  const variables = [
    ...owners.flatMap((owner) => {
      const labels = new Map(
        owner.fields.map(({ path, label }) => [path, owner === item ? label : `${owner.label}: ${label}`]),
      );
      return explanation.variables.flatMap((variable) => {
        const label = labels.get(variable.name);
        return label ? { ...variable, sentence: variable.sentence.replace(variable.label, () => label) } : [];
      });
    }),
    ...explanation.variables.filter(({ name }) => list.restsOn.includes(name)),
  ];
  const inside = lists
    .filter((other) => other !== list)
    .map((other) => ({ ...other, items: other.items.filter(({ path }) => isInside(path, item.path)) }));
  const at = list.items.indexOf(item);
  const step = (label: string, icon: typeof ChevronLeft, to: ItemResult | undefined) => (
    <IconButton icon={icon} label={label} disabled={!to} onClick={() => to && explainItem(to.path)} />
  );
  return (
    <>
      <div className="explained-item row">
        <LinkButton icon={ArrowLeft} label="The whole case" onClick={() => explainItem('')} />
        {step('The item before', ChevronLeft, list.items[at - 1])}
        <h2>{item.label}</h2>
        {step('The next item', ChevronRight, list.items[at + 1])}
      </div>
      <Variables variables={variables} />
      <Lists lists={inside} />
      <Facts title={`Facts of ${item.label}`} facts={item.facts} />
      <Facts title={ASSUMED} facts={explanation.assumed?.filter(({ name }) => isInside(name, item.path)) ?? []} />
    </>
  );
}

const Details = memo(function Details({ answer }: { answer: Decided }) {
  const { explained = '' } = answer;
  const list = listHolding(answer, explained);
  const item = list?.items.find(({ path }) => path === explained);
  return list && item ? <OneItem answer={answer} list={list} item={item} /> : <WholeCase answer={answer} />;
});

/** A new explanation is drawn between keystrokes, and the old one is marked out of date until then. */
function Explanation({ answer }: { answer: Decided }) {
  const working = useReasoning((state) => state.working);
  const deferred = useDeferredValue<Decided | null>(answer, null);
  const view = useRef<HTMLDivElement>(null);
  const explained = deferred?.explained;
  useEffect(() => {
    if (explained !== undefined) view.current?.parentElement?.scrollTo({ top: 0 });
  }, [explained]);
  return (
    <div ref={view} className="explanation follows-edits" aria-busy={working || deferred !== answer}>
      {deferred && <Details answer={deferred} />}
    </div>
  );
}

export function ExplanationView() {
  const answer = useReasoning((state) => state.answer);
  if (!answer) return null;
  if (answer.kind === 'decided' && answer.explanation.variables.length > 0) return <Explanation answer={answer} />;
  return (
    <Empty icon={MessageSquareText} title="Nothing to explain yet">
      <p>
        {answer.kind === 'decided' &&
          (answer.asked.length > 0
            ? 'There are no items to decide about.'
            : 'Write a rule, and the reasons for its answer appear here.')}
        {answer.kind === 'refused' && (
          <Message
            text={answer.unmet?.map(({ title }) => `The facts do not meet “${title}”.`).join(' ') ?? answer.reason}
          />
        )}
        {answer.kind === 'rules-have-errors' && (
          <>
            The rules have errors. <LinkButton label="Show problems" onClick={() => showDetail('problems')} />
          </>
        )}
      </p>
    </Empty>
  );
}
