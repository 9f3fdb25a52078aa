import { HornbookError } from '../../kb/errors.ts';
import { isRecord, type Json, type JsonObject, setEntry } from '../../kb/json.ts';
import { ticked } from '../../util/wording.ts';
import { asName, asOneLine } from '../importing/imported.ts';
import type { BrrRule, BrrSource, BrrVariable } from './source.ts';

/** The dialects write one key as `rule_set`, `ruleSet` or `RuleSet`. */
function part(whole: Json | undefined, key: string): Json | undefined {
  const found = isRecord(whole) && Object.keys(whole).find((each) => each.replaceAll('_', '').toLowerCase() === key);
  return found ? (whole as JsonObject)[found] : undefined;
}

const words = (value: Json | undefined): string | undefined =>
  typeof value === 'string' ? asOneLine(value) : undefined;

function variableIn(written: Json | undefined): BrrVariable | undefined {
  const variable = part(written, 'variable') ?? written;
  const id = asName(words(part(variable, 'id')) ?? '');
  const label = words(part(variable, 'name'));
  return id ? { id, label: label === id ? undefined : label, value: part(variable, 'value') ?? null } : undefined;
}

const rulesIn = (content: Json): Json | undefined =>
  Array.isArray(content) ? content : part(part(content, 'knowledgebase') ?? content, 'ruleset');

export function isBrr(content: Json): boolean {
  const rules = rulesIn(content);
  return Array.isArray(rules) && (rules !== content || rules.some((rule) => part(rule, 'conclusion')));
}

function readRule(written: Json, number: number, facts: JsonObject): BrrRule {
  const conclusion = variableIn(part(written, 'conclusion'));
  if (!conclusion)
    throw new HornbookError(
      `rule ${number} has no conclusion with an id, so it cannot be told what is incomplete without it`,
    );
  const predicates = part(written, 'predicates');
  const rule: BrrRule = {
    number,
    conclusion,
    predicates: [],
    fault: Array.isArray(predicates) ? undefined : 'it has no list of predicates',
  };
  for (const predicate of Array.isArray(predicates) ? predicates : []) {
    const [left, right] = [variableIn(part(predicate, 'leftterm')), variableIn(part(predicate, 'rightterm'))];
    if (!left || !right) rule.fault = 'a predicate lacks a term with an id';
    else if (left.id !== right.id)
      rule.fault = `it compares ${ticked(left.id)} with ${ticked(right.id)}, which BRR itself refuses`;
    else
      rule.predicates.push({
        ...right,
        label: left.label ?? right.label,
        operator: String(part(predicate, 'operator')),
      });
    if (left && left.value !== null) setEntry(facts, left.id, left.value);
  }
  return rule;
}

/** A knowledge base or a process, as the Python library, its README or the C# runtime writes it. */
export function readBrrJson(content: Json): BrrSource {
  const kb = part(content, 'knowledgebase') ?? content;
  if (/fuzzy/i.test(`${part(kb, 'reasoningtype')} ${part(content, 'reasoningmethod')}`)) {
    throw new HornbookError('these rules are fuzzy, and Hornbook’s are true or false');
  }
  const facts: JsonObject = {};
  const reasoned = part(content, 'reasoneditems');
  const properties = part(kb, 'properties');
  const others = isRecord(properties) ? Object.keys(properties).filter((key) => key !== 'hornbook') : [];
  const rules = (rulesIn(content) as Json[]).map((rule, at) => readRule(rule, at + 1, facts));
  const isCsharp =
    (isRecord(kb) && Object.keys(kb).some((key) => /^[rR]uleSet$/.test(key))) ||
    rules.some(({ predicates }) => predicates.some(({ operator }) => operator.startsWith('Lesser')));
  return {
    dialect: isCsharp ? 'csharp' : 'python',
    kind: part(content, 'state') === undefined ? 'a BRR knowledge base' : 'a BRR process',
    id: words(part(kb, 'id')),
    title: words(part(kb, 'name')),
    about: words(part(kb, 'description')),
    rules,
    facts,
    reasoned: (Array.isArray(reasoned) ? reasoned : []).flatMap((each) => variableIn(each) ?? []),
    hypothesis: variableIn(part(part(content, 'options') ?? content, 'hypothesis')),
    losses: others.map((key) => ({
      element: `property ${ticked(key)}`,
      reason: 'rules have no place for it, and it decides nothing',
    })),
  };
}
