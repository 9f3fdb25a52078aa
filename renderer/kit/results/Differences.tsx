import type { ReactNode } from 'react';
import type { Difference, Pair, ResponsibleRule, VersionComparison } from '../../../src/analysis/diff/difference.ts';
import { sharedFields } from '../../../src/analysis/diff/shared-inputs.ts';
import type { JsonObject } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { capitalised, listed } from '../../../src/util/wording.ts';
import { Note } from '../controls/Note.tsx';
import { Paged, PagedList } from '../controls/Paged.tsx';
import { TableHead } from '../controls/TableHead.tsx';
import { ExampleBar, Inconclusive, SmallPrint } from './analysis-parts.tsx';

interface Props {
  kbs: Pair<CompiledKb>;
  comparison: VersionComparison;
  /** What the two versions are called. */
  names: Pair<string>;
  ruleOf(rule: ResponsibleRule): ReactNode;
  actionsOf?(difference: Difference): ReactNode;
  /** For the example of a changed `require` or `assume`. */
  actionsForFacts?(facts: JsonObject): ReactNode;
  onTryHarder(): void;
}

export function Differences({ kbs, comparison, names, ruleOf, actionsOf, actionsForFacts, onTryHarder }: Props) {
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
      <Inconclusive lines={inconclusive.map(({ message }) => message)} onTryHarder={onTryHarder} />
      {differences.length > 0 && (
        <ul className="cards" aria-label="Differences">
          <Paged items={differences} first={30}>
            {(difference, at) => (
              <li key={at} className="finding" data-tone="known">
                <h4>{difference.label}</h4>
                <p>{capitalised(difference.group ?? `for example, ${difference.example}`)}:</p>
                <table className="contrast">
                  <TableHead headings={[names.before, names.after]} />
                  <tbody>
                    <tr>
                      <td>{difference.words.before}</td>
                      <td>
                        <strong>{difference.words.after}</strong>
                      </td>
                    </tr>
                  </tbody>
                </table>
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
      {!same && alike.length > 0 && <p>Proved to come out alike: {listed(alike)}.</p>}
      <SmallPrint {...comparison} />
    </>
  );
}
