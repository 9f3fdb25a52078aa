import type { ReactNode } from 'react';
import type { Difference, Pair, ResponsibleRule, VersionComparison } from '../../../src/analysis/diff/difference.ts';
import { changeOf, coverageOf, sharedOutcomes } from '../../../src/analysis/diff/group-words.ts';
import { sharedFields } from '../../../src/analysis/diff/shared-inputs.ts';
import { LONGEST_EXAMPLE } from '../../../src/analysis/diff/summary.ts';
import type { JsonObject } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { capitalised, listed } from '../../../src/util/wording.ts';
import { Note } from '../controls/Note.tsx';
import { Paged, PagedList } from '../controls/Paged.tsx';
import { ExampleBar, Inconclusive, SmallPrint } from './analysis-parts.tsx';

interface Props {
  kbs: Pair<CompiledKb>;
  comparison: VersionComparison;
  /** What the two versions are called, unless they are an earlier and a later one. */
  names?: Pair<string>;
  /** How many rows of a data file a group holds, and a sentence on those that none does. */
  rowsOf?(difference: Difference): string | undefined;
  rowsOutside?: string | undefined;
  ruleOf(rule: ResponsibleRule): ReactNode;
  actionsOf?(difference: Difference): ReactNode;
  /** For the example of a changed `require` or `assume`. */
  actionsForFacts?(facts: JsonObject): ReactNode;
  onTryHarder(): void;
}

function Headline({ difference, names, rows }: { difference: Difference; names?: Pair<string>; rows?: string }) {
  const { label, group, example, words, throughout } = difference;
  const inExample = changeOf(label, words, names);
  if (!group)
    return (
      <>
        <h4>For example: {inExample}</h4>
        <p>
          <span className="soft">In this example:</span> {example.replace(/^when /, '')}.
        </p>
      </>
    );
  const isTooLong = example.length > LONGEST_EXAMPLE;
  const rest = [!isTooLong && example, !(throughout.before && throughout.after) && inExample].filter(Boolean);
  return (
    <>
      <h4>
        {capitalised(group)}:{' '}
        <span className="group-outcome">{changeOf(label, sharedOutcomes(difference), names)}</span>
      </h4>
      {rows && <strong>That is {rows}.</strong>}
      {rest.length > 0 && (
        <p>
          <span className="soft">{isTooLong ? 'In one example' : 'For example'}:</span> {rest.join(', ')}.
        </p>
      )}
    </>
  );
}

export function Differences(props: Props) {
  const { kbs, comparison, names, ruleOf, rowsOf, rowsOutside, actionsOf, actionsForFacts, onTryHarder } = props;
  const { same, differences, inputs, outputs, inconclusive, alike } = comparison;
  const { fields } = sharedFields({ before: kbs.before.inputs, after: kbs.after.inputs });
  const shown = inputs.flatMap(({ message, facts }) => (facts ? { message, facts } : []));
  return (
    <>
      {[...inputs.filter(({ facts }) => !facts), ...outputs].map(({ message }) => (
        <Note key={message} tone="open" quiet>
          {message}
        </Note>
      ))}
      {shown.length > 0 && (
        <ul className="cards" aria-label="Changes to the facts that are taken">
          {shown.map(({ message, facts }) => (
            <li key={message} className="finding" data-tone="open">
              <p>{message}</p>
              <ExampleBar inputs={fields} facts={facts}>
                {actionsForFacts?.(facts)}
              </ExampleBar>
            </li>
          ))}
        </ul>
      )}
      {differences.length > 0 && (
        <p>
          {coverageOf(comparison)} {rowsOutside}
        </p>
      )}
      {differences.length > 0 && (
        <ul className="cards" aria-label="Differences">
          <Paged items={differences} first={5}>
            {(difference, at) => (
              <li key={at} className="finding" data-tone="known">
                <Headline difference={difference} names={names} rows={rowsOf?.(difference)} />
                <PagedList aria-label="Rules responsible" items={difference.rules} first={6}>
                  {ruleOf}
                </PagedList>
                <ExampleBar inputs={fields} facts={difference.facts}>
                  {actionsOf?.(difference)}
                </ExampleBar>
              </li>
            )}
          </Paged>
        </ul>
      )}
      <Inconclusive lines={inconclusive.map(({ message }) => message)} onTryHarder={onTryHarder} />
      {!same && alike.length > 0 && <p>Proved to come out alike: {listed(alike)}.</p>}
      <SmallPrint {...comparison} />
    </>
  );
}
