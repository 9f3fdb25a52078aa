/** Works out which of a consultation's statements count, so that the engine is never given facts that it would refuse. */
import { pathText } from '../../data/values/names.ts';
import { type BrokenRequirement, RequirementError } from '../../engine/evaluation/requirements.ts';
import type { KnowledgeBase } from '../../engine/knowledge-base.ts';
import { Dependencies } from '../../kb/dependencies.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Assertion } from '../../kb/model.ts';
import { orError } from '../../util/catching.ts';
import { type Breach, FactSet, isPresenceMarker } from './fact-set.ts';
import { isItem } from './list-items.ts';
import { engineWithoutAssumptions, type NamedKb } from './named-kb.ts';
import type { SavedConsultation } from './saved-consultation.ts';

type Gathered = Pick<SavedConsultation, 'statements' | 'skipped' | 'assumptions' | 'today'>;

const MAX_RIVALS_TRIED = 20;

function brokenBy(engine: KnowledgeBase, facts: JsonObject, today: string): BrokenRequirement[] {
  const result = orError(RequirementError, () => engine.decide(facts, { today }));
  return result instanceof RequirementError ? result.broken : [];
}

/** The fewest facts to leave out so that a `require` is not broken. The latest are blamed, and a whole list only for its length. */
function breachesOf(requirement: Assertion, factSet: FactSet, namedKb: NamedKb, today: string): Breach[] {
  const title = requirement.title ?? '';
  const read = new Dependencies(namedKb.kb).readBy([requirement.condition]);
  const stated = factSet.agreed.filter(({ path }) => read.has(String(path.steps[0])));
  const values = stated.filter((each) => !isPresenceMarker(each)).map(({ path }) => path);
  const wholes = [
    ...factSet.lists.filter(({ steps }) => read.has(String(steps[0]))),
    ...stated.flatMap((each) => (isPresenceMarker(each) && !isItem(each.path) ? each.path : [])),
  ];
  const isBrokenWithout = (facts: Iterable<string>) => {
    const rest = factSet.withBreaches(Array.from(facts, (fact) => ({ fact, title }))).facts();
    return brokenBy(engineWithoutAssumptions(namedKb), rest, today).some((each) => each.requirement === requirement);
  };
  const [latest, rival] = values
    .slice(-MAX_RIVALS_TRIED)
    .reverse()
    .filter(({ steps }) => !isBrokenWithout([pathText(steps)]));
  if (latest) return [{ fact: pathText(latest.steps), title, rival: rival?.label }];
  const blamed = new Set([...wholes, ...values].map(({ steps }) => pathText(steps)));
  if (isBrokenWithout(blamed)) return [];
  for (const fact of [...blamed]) {
    blamed.delete(fact);
    if (isBrokenWithout(blamed)) blamed.add(fact);
  }
  return Array.from(blamed, (fact) => ({ fact, title }));
}

/** An assumption that breaks a `require` gives way to a question. So does a statement, as from a story or by older rules. */
export function weighFacts(namedKb: NamedKb, { statements, skipped, assumptions = [], today }: Gathered): FactSet {
  const { kb, engine } = namedKb;
  const unassumed = [...skipped, ...assumptions.flatMap(({ fact, is }) => (is === 'doubted' ? fact : []))];
  for (let factSet = new FactSet(kb.inputs, statements, unassumed); ; ) {
    const [broken] = kb.requirements ? brokenBy(engine, factSet.factsToDecide(), today) : [];
    if (!broken) return factSet;
    const assumed = broken.assumed.filter((fact) => !unassumed.includes(fact));
    const breaches = assumed.length > 0 ? [] : breachesOf(broken.requirement, factSet, namedKb, today);
    // No answer can mend it, as when it is about today's date, so the engine's refusal stands.
    if (assumed.length + breaches.length === 0) return factSet;
    unassumed.push(...assumed);
    factSet = new FactSet(kb.inputs, statements, unassumed, [...factSet.breaches, ...breaches]);
  }
}
