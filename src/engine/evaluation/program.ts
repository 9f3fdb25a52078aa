import { Dependencies } from '../../kb/dependencies.ts';
import { expressionsOf } from '../../kb/expressions.ts';
import { all } from '../../kb/logic.ts';
import type { Citation, CompiledKb, Conclusion, Rule } from '../../kb/model.ts';
import { Overrides } from '../../kb/overrides.ts';
import { constantOf, gapIn, type RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import { FactReader } from '../facts/facts.ts';
import { fitTo } from '../facts/fit.ts';
import { VariableCycle } from './cycle.ts';
import { always, type Evaluate, Evaluator, failureIn, isNone } from './evaluator.ts';
import { type PreparedConclusion, type PreparedRule, type PreparedVariable, scopeOf } from './prepared.ts';
import { ResultText } from './result-text.ts';
import { COST_TO_STORE } from './step-counter.ts';

/** A knowledge base laid out for deciding. It holds no facts, so any number of decisions can share it. */
export class Program {
  readonly kb: CompiledKb;
  readonly dependencies: Dependencies;
  readonly overrides: Overrides;
  readonly facts: FactReader;
  readonly evaluator: Evaluator;
  readonly slotOf: ReadonlyMap<string, number>;
  readonly outputs: string[];
  readonly variables = new Map<string, PreparedVariable>();
  readonly rules = new Map<Rule, PreparedRule>();
  readonly firstMatches = new Map<number, PreparedRule[]>();
  readonly resultText = new ResultText();
  readonly #plans = new Map<string | undefined, (PreparedVariable | VariableCycle)[]>();

  constructor(kb: CompiledKb) {
    this.kb = kb;
    this.dependencies = new Dependencies(kb);
    this.overrides = new Overrides(kb.rules);
    this.facts = new FactReader(kb);
    this.slotOf = new Map([...kb.inputs, ...kb.variables].map(({ name }, slot) => [name, slot]));
    this.evaluator = new Evaluator(this.slotOf, this.dependencies.functions);
    this.outputs = kb.variables.filter(({ output }) => output).map(({ name }) => name);
    kb.variables.forEach((variable, index) => {
      const [first] = this.dependencies.rulesFor.get(variable.name) ?? [];
      const scope = first ? scopeOf(first) : { owner: variable.name, place: { line: 1, column: 1 } };
      const fit = fitTo(variable.type, variable.name, (message) => failureIn(scope, message));
      const slot = kb.inputs.length + index;
      this.variables.set(variable.name, { variable, slot, adds: false, hasOverrides: false, conclusions: [], fit });
    });
    kb.rules.forEach((rule, index) => {
      // Prepared when first needed, since the index of a long table rules out most rows without evaluating them.
      let conditions: Evaluate[] | undefined;
      const holds: PreparedRule['holds'] = (slots) => {
        conditions ??= this.#conditionsOf(rule);
        return all(conditions, (test) => test(slots));
      };
      const prepared: PreparedRule = { rule, index, holds };
      this.rules.set(rule, prepared);
      if (rule.firstMatch !== undefined) pushTo(this.firstMatches, rule.firstMatch, prepared);
      for (const conclusion of rule.conclusions) this.#addConclusion(prepared, conclusion);
    });
  }

  #conditionsOf(rule: Rule): Evaluate[] {
    const scope = scopeOf(rule);
    return rule.conditions.map((condition) => this.evaluator.prepare(condition, scope));
  }

  variable(name: string): PreparedVariable {
    return this.variables.get(name) as PreparedVariable;
  }

  /** The quotes of a rule, of its table, and of the functions that it calls. */
  sourcesOf(rule: Rule): Citation[] {
    const table = this.kb.tables.filter(({ name }) => name === rule.table);
    const formulas = this.dependencies.calledBy(expressionsOf(rule));
    return [rule, ...table, ...formulas].flatMap(({ sources }) => sources.map((source) => ({ ...source })));
  }

  #addConclusion(prepared: PreparedRule, conclusion: Conclusion): void {
    const { rule } = prepared;
    const target = this.variable(conclusion.variable);
    const { name, type } = target.variable;
    const fail = (message: string) => failureIn(scopeOf(rule), message);
    const adds = conclusion.action === 'add';
    // A number's range holds for the total, not for each amount.
    const fit = adds && type.kind !== 'list' ? (value: RuntimeValue) => value : fitTo(type, name, fail);
    const nothing = () => fail(`${isNone(conclusion.value)}, so it cannot be added to \`${name}\``);
    const finish = (value: RuntimeValue) => (adds && value === null ? nothing() : fit(value));
    const evaluate = this.evaluator.metered(conclusion.value, scopeOf(rule), COST_TO_STORE);
    const constant = constantOf(conclusion.value) === undefined ? undefined : finish(evaluate([]));
    const ready: PreparedConclusion = {
      rule,
      index: prepared.index,
      holds: prepared.holds,
      constant: constant === undefined || gapIn(constant) ? undefined : constant,
      value: constant === undefined ? (slots) => finish(evaluate(slots)) : always(constant),
    };
    if (rule.kind === 'default') target.fallback = ready;
    else target.conclusions.push(ready);
    target.adds ||= adds;
    target.hasOverrides ||= rule.overrides.length > 0;
  }

  /** What to settle, in order, working back from one variable or else from every output. */
  plan(goal: string | undefined): (PreparedVariable | VariableCycle)[] {
    return cached(this.#plans, goal, () =>
      this.dependencies.stages(goal === undefined ? this.outputs : [goal]).flatMap(({ variables, circular }) => {
        const members = variables.flatMap((name) => this.variables.get(name) ?? []);
        return circular
          ? [new VariableCycle(members, this.evaluator)]
          : (members as (PreparedVariable | VariableCycle)[]);
      }),
    );
  }
}
