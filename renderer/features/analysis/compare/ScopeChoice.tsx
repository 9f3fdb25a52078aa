import { optionsOf, Select, TextInput } from '../../../kit/controls/inputs.tsx';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { ALL_CASES, dateTestsOf, lastChangeIn, type Scope, WRITTEN } from './scope.ts';
import { compare, compareInScope, useCompare } from './store.ts';

export function ScopeChoice() {
  const kb = useReasoning(({ rules }) => rules?.kb);
  const scope = useCompare((state) => state.scope);
  const change = (changes: Partial<Scope>) => useCompare.setState({ scope: { ...scope, ...changes } });
  const dateTests = kb ? dateTestsOf(kb) : [];
  const part = scope.test === WRITTEN ? 'written' : 'date';
  const isGone = ![ALL_CASES, WRITTEN, ...dateTests.map(([test]) => test)].includes(scope.test);

  function choose(test: string): void {
    change({ test, date: scope.date || (kb ? lastChangeIn(kb) : '') });
    compareInScope();
  }

  return (
    <>
      <Select label="For" labelClass="setting" value={scope.test} onChange={choose}>
        <option value={ALL_CASES}>All possible cases</option>
        {optionsOf([...dateTests, ...(isGone ? [scope.test] : [])])}
        <option value={WRITTEN}>Cases where…</option>
      </Select>
      {scope.test !== ALL_CASES && (
        <TextInput
          className={`scope-${part}`}
          aria-label={part === 'date' ? 'Date' : 'Condition'}
          placeholder={part === 'date' ? 'year-month-day' : 'a condition, as in a rule'}
          spellCheck={false}
          value={scope[part]}
          onChange={(text) => change({ [part]: text })}
          onKeyDown={({ key }) => key === 'Enter' && compare()}
          onBlur={compareInScope}
        />
      )}
    </>
  );
}
