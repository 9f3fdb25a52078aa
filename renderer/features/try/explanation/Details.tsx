import { ArrowLeft, ChevronLeft, ChevronRight } from 'lucide-react';
import { memo } from 'react';
import { isWithin } from '../../../../src/data/values/names.ts';
import type { ValueRead } from '../../../../src/engine/explain/explanation.ts';
import type { Why } from '../../../../src/engine/why/why.ts';
import { counted } from '../../../../src/util/wording.ts';
import { IconButton, LinkButton } from '../../../kit/controls/Button.tsx';
import { PagedList } from '../../../kit/controls/Paged.tsx';
import { WhyTree } from '../../../kit/results/WhyTree.tsx';
import { showQuote, showRule } from '../../../state/navigation.ts';
import { onProjectChange } from '../../../state/project/store.ts';
import type { Decided } from '../../../state/try/answer.ts';
import { byInterest, type ItemResult, type ListResult } from '../../../state/try/item-results.ts';
import { useTry } from '../../../state/try/store.ts';
import { explainItem, listHolding } from '../items/find-item.ts';
import { ItemTable } from '../items/ItemTable.tsx';

import { Variables } from './Variables.tsx';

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

/** What is open stays so while there is no answer, or another tab is shown. */
const opened = new Map<string, boolean>();
onProjectChange(() => opened.clear());

const Tree = ({ why }: { why: Why }) => <WhyTree why={why} onRule={showRule} onQuote={showQuote} opened={opened} />;

const Switch = ({ answer: { showsEveryRule } }: { answer: Decided }) => (
  <LinkButton
    className="explanation-switch"
    label={showsEveryRule ? 'Show only what decided' : 'Show every rule'}
    onClick={() => useTry.setState({ showsEveryRule: !showsEveryRule })}
  />
);

const ASSUMED = 'Assumed, because they were not given';

function variablesOfCase({ explanation, lists }: Decided) {
  const ofItems = new Set(lists.flatMap(({ items }) => items.flatMap(({ fields }) => fields.map(({ path }) => path))));
  return explanation.variables.filter(({ name }) => !ofItems.has(name));
}

function WholeCase({ answer }: { answer: Decided }) {
  const { explanation, lists, why, showsEveryRule } = answer;
  const given = explanation.facts.flatMap((fact) => {
    const count = lists.find(({ name }) => name === fact.name)?.items.length;
    // Each item's facts are shown with that item.
    return fact.given ? { ...fact, value: count ? counted(count, 'item') : fact.value } : [];
  });
  return (
    <>
      <Switch answer={answer} />
      {showsEveryRule ? <Variables variables={variablesOfCase(answer)} /> : <Tree why={why} />}
      <Lists lists={lists} />
      {showsEveryRule && <Facts title="Given facts" facts={given} />}
      {showsEveryRule && <Facts title={ASSUMED} facts={explanation.assumed ?? []} />}
    </>
  );
}

/** The fields of one item, then those of the items around it, and then what it rests on or adds to in the whole case. */
function variablesOfItem(answer: Decided, list: ListResult, item: ItemResult) {
  const { explanation, lists } = answer;
  const owners = lists.flatMap(({ items }) => items.filter(({ path }) => isWithin(item.path, path))).toReversed();
  return [
    ...owners.flatMap((owner) => {
      const paths = new Set(owner.fields.map(({ path }) => path));
      const own = explanation.variables.filter(({ name }) => paths.has(name));
      const fields = own.flatMap(({ name }) => owner.fields.filter(({ path }) => path === name));
      return byInterest(fields).flatMap((field) => {
        const label = owner === item ? field.label : `${owner.label}: ${field.label}`;
        const variable = own.find(({ name }) => name === field.path);
        return variable ? { ...variable, sentence: variable.sentence.replace(variable.label, () => label) } : [];
      });
    }),
    ...variablesOfCase(answer).flatMap((variable) => {
      const rules = variable.rules.filter((rule) => rule.item === item.path);
      return list.restsOn.includes(variable.name) ? variable : rules.length > 0 ? { ...variable, rules } : [];
    }),
  ];
}

/** The totals that an item adds to, each with only the rules that do so. */
const addedBy = ({ path }: ItemResult, { explanation }: Decided) =>
  explanation.variables.flatMap((variable) => {
    const rules = variable.rules.filter(({ item }) => item === path);
    return rules.length > 0 ? { ...variable, rules } : [];
  });

function OneItem({ answer, list, item }: { answer: Decided; list: ListResult; item: ItemResult }) {
  const { explanation, lists, itemWhy, showsEveryRule } = answer;
  const assumed = explanation.assumed?.filter(({ name }) => isWithin(name, item.path)) ?? [];
  const inside = lists
    .filter((other) => other !== list)
    .map((other) => ({ ...other, items: other.items.filter(({ path }) => isWithin(path, item.path)) }));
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
        <span className="soft truncated">{item.summary}</span>
        <Switch answer={answer} />
      </div>
      {!showsEveryRule && itemWhy && <Tree why={itemWhy} />}
      <Variables variables={showsEveryRule ? variablesOfItem(answer, list, item) : addedBy(item, answer)} />
      <Lists lists={inside} />
      <Facts title={`Facts of ${item.label}`} facts={item.facts} />
      {(showsEveryRule || !itemWhy) && <Facts title={ASSUMED} facts={assumed} />}
    </>
  );
}

/** The explanation of the item that is picked, or else of the whole case. */
export const Details = memo(function Details({ answer }: { answer: Decided }) {
  const { explained = '' } = answer;
  const list = listHolding(answer, explained);
  const item = list?.items.find(({ path }) => path === explained);
  return list && item ? <OneItem answer={answer} list={list} item={item} /> : <WholeCase answer={answer} />;
});
