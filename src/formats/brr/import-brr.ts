import { VERDICTS } from '../../cases/case.ts';
import { editCases } from '../../cases/editing/edit-cases.ts';
import { KnowledgeBase } from '../../engine/knowledge-base.ts';
import { HornbookError } from '../../kb/errors.ts';
import { entry, type Json, writeJson } from '../../kb/json.ts';
import type { CompiledKb, Field, Rule, Type } from '../../kb/model.ts';
import { printName } from '../../kb/print.ts';
import { orError } from '../../util/catching.ts';
import { groupBy } from '../../util/collections.ts';
import { listed, ticked } from '../../util/wording.ts';
import { caseSensitivityOf } from '../importing/case-sensitivity.ts';
import { asName, type Imported, type Loss, NotCarried } from '../importing/imported.ts';
import { PartialImport, withLosses } from '../importing/partial-import.ts';
import { NO_SOURCE, writeRules } from '../writing/write-rules.ts';
import { conditionFor, constantFor, typeOf } from './predicates.ts';
import type { BrrRule, BrrSource } from './source.ts';

/** Each variable, in the order in which the rules first name it. */
function fieldsOf({ rules, facts }: BrrSource): { inputs: Field[]; outputs: Field[]; chained: string[] } {
  const [predicates, conclusions] = [rules.flatMap((rule) => rule.predicates), rules.map((rule) => rule.conclusion)];
  const [tested, concluded] = [groupBy(predicates, ({ id }) => id), groupBy(conclusions, ({ id }) => id)];
  const field = (name: string, uses: { label: string | undefined }[], type: Type): Field => ({
    name,
    type,
    label: uses.find(({ label }) => label)?.label,
  });
  const given = (id: string): Json[] => (entry(facts, id) === undefined ? [] : [entry(facts, id) as Json]);
  const valuesOf = (uses: { value: Json }[]) => uses.map(({ value }) => value);
  return {
    inputs: [...tested].flatMap(([id, uses]) => (concluded.has(id) ? [] : field(id, uses, typeOf(uses, given(id))))),
    outputs: [...concluded].map(([id, uses]) => field(id, uses, typeOf([], valuesOf(uses)))),
    chained: [...concluded.keys()].filter((id) => tested.has(id)),
  };
}

/** The facts as a case, which expects those of the process's conclusions that still follow. */
async function caseOf(
  { facts: all, reasoned, hypothesis }: BrrSource,
  kb: CompiledKb,
  losses: Loss[],
): Promise<string | undefined> {
  const engine = new KnowledgeBase(kb);
  /** Whether a part of the process can be kept. If `faultOf` gives or throws a reason, that is listed as a loss. */
  const canKeep = (element: string, faultOf: () => string | undefined): boolean => {
    const fault = orError(HornbookError, faultOf);
    const reason = fault instanceof HornbookError ? fault.message : fault;
    if (reason) losses.push({ element, reason });
    return !reason;
  };
  const facts = Object.fromEntries(
    Object.entries(all).filter(([id, value]) =>
      canKeep(`fact ${ticked(id)}`, () => engine.decide({ [id]: value }).warnings[0]?.message),
    ),
  );
  const follows = ({ id: variable, value }: BrrRule['conclusion']) =>
    canKeep(`conclusion ${ticked(variable)} = ${writeJson(value)}`, () =>
      engine.decide(facts, { goal: { variable, value } }).message === 'PASSED'
        ? undefined
        : 'these facts do not settle it, since another rule does or still could disagree',
    );
  const expect = Object.fromEntries(reasoned.filter(follows).map(({ id, value }) => [id, value]));
  const goal = hypothesis && `${printName(hypothesis.id)}=${writeJson(hypothesis.value)}`;
  const isAsked = !!goal && canKeep('the hypothesis', () => void engine.decide({}, { goal }));
  if (Object.keys(facts).length === 0 && !isAsked) return undefined;
  const { missing, message } = engine.decide(facts, isAsked ? { goal } : {});
  const verdict = VERDICTS[message];
  const content = { name: 'The process as it was saved', facts, expect, missing, ...(isAsked && { goal, verdict }) };
  return editCases('process.cases.yaml', '', kb, [{ kind: 'add', content }]);
}

export async function importBrr(source: BrrSource): Promise<Imported> {
  const { inputs, outputs, chained } = fieldsOf(source);
  const types = new Map([...inputs, ...outputs].map(({ name, type }) => [name, type]));
  const losses = [...source.losses];
  const incomplete = new Map<string, string>();
  const rules = source.rules.flatMap(({ number, predicates, conclusion: { id, value }, fault }): Rule | [] => {
    try {
      if (fault) throw new NotCarried(fault);
      const conditions = predicates.map((predicate) =>
        conditionFor(predicate, types.get(predicate.id) as Type, source.dialect),
      );
      const conclusions = [
        { variable: id, action: 'set' as const, value: constantFor(value, types.get(id) as Type, id) },
      ];
      return { ...NO_SOURCE, id: `${id} rule ${number}`, kind: 'rule', conditions, conclusions, overrides: [] };
    } catch (error) {
      if (!(error instanceof NotCarried)) throw error;
      losses.push({ element: `rule ${number}, for ${ticked(id)}`, reason: error.message });
      incomplete.set(id, `without rule ${number}, its other rules would decide wrongly`);
      return [];
    }
  });
  const name = asName(source.id ?? source.title ?? '') || undefined;
  const whole = {
    name,
    title: source.title,
    about: source.about,
    inputs,
    variables: outputs.map((field) => ({ ...field, output: true })),
    functions: [],
    tables: [],
    rules,
  };
  const partial = new PartialImport(whole);
  const spellings = caseSensitivityOf(whole, (text) => (source.dialect === 'csharp' ? text : text.toLowerCase()));
  partial.drop([...incomplete, ...spellings.clashes]);
  const { text, kb } = partial.compile({ inputs: true, outputs: true });
  for (const [id, reason] of partial.lost) losses.push({ element: `variable ${ticked(id)}`, reason });
  const kept = new Set(partial.outline.rules);
  const leftOut = writeRules(
    { ...whole, name: undefined, rules: rules.filter((rule) => !kept.has(rule)) },
    { inputs: false, outputs: false },
  );
  const cases = kb.rules.length > 0 ? await caseOf(source, kb, losses) : undefined;

  const dated = inputs.filter(({ type }) => type.kind === 'date').map((input) => ticked(input.name));
  const spelt = source.dialect === 'csharp' ? [...new Set(spellings.compared.map(([, path]) => ticked(path)))] : [];
  const notes = [
    'where two rules give different values, BRR returns both and Hornbook reports a conflict; verify the rules to find any',
    chained.length > 0 &&
      `BRR asks for ${listed(chained.map(ticked))} although rules conclude that; here the conclusion is used`,
    spelt.length > 0 &&
      `a fact for ${listed(spelt, 'or')} matches in any letter case, where the C# runtime takes only the very same spelling`,
    dated.length > 0 && `${listed(dated)}: compared as dates here, where BRR finds every ordering of texts false`,
  ].filter((note) => note !== false);
  return {
    kind: source.kind,
    title: source.title ?? source.id,
    rules: withLosses(text, losses, leftOut.text),
    cases,
    losses,
    notes,
  };
}
