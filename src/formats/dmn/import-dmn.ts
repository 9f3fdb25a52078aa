import { child, childrenNamed, type Element, parseXml } from '../../data/office/xml.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { Expression, Field, Type, Variable } from '../../kb/model.ts';
import { orError } from '../../util/catching.ts';
import { listed, ticked } from '../../util/wording.ts';
import { caseSensitivityOf } from '../importing/case-sensitivity.ts';
import { asOneLine, type Imported, type Loss, NotCarried } from '../importing/imported.ts';
import { compileText, PartialImport, withLosses } from '../importing/partial-import.ts';
import { type RulesToWrite, writeRules } from '../writing/write-rules.ts';
import { Decisions } from './decisions.ts';
import { differencesIn } from './differences.ts';
import { descriptionOf, nameOf } from './elements.ts';
import { mapLeaves, someType } from './feel-values.ts';
import type { InputFindings } from './inputs.ts';
import { testedForNull } from './inspect-rules.ts';

/** Elements that are never imported, and are reported as losses. */
const UNSUPPORTED = new Map([
  ['import', { noun: 'import', reason: 'only one file is read' }],
  ['decisionService', { noun: 'decision service', reason: 'its decisions are outputs by themselves' }],
]);

/** The kinds of expression that always have a value. */
const LITERALS: Expression['kind'][] = ['number', 'text', 'boolean', 'date', 'datetime', 'record', 'list'];

/** A type that could not be inferred is written as text. */
const writable = (type: Type): Type =>
  mapLeaves(type, (leaf) => (leaf.kind === 'open' ? { ...leaf, kind: 'text' } : leaf));

const errorsIn = (outline: RulesToWrite): string[] =>
  compileText(writeRules(outline, { inputs: true, outputs: false }).text).diagnostics.flatMap(
    ({ severity, message }) => (severity === 'error' ? message : []),
  );

/** An input loses its choices if the model tests for others, or if two of them differ only in letter case. */
function withWritableChoices(outline: RulesToWrite, losses: Loss[]): RulesToWrite {
  const hasChoices = ({ type }: Field) => someType(type, (part) => 'choices' in part && part.choices !== undefined);
  let errors = outline.inputs.some(hasChoices) ? errorsIn(outline) : [];
  let { inputs } = outline;
  for (const [at, input] of outline.inputs.entries()) {
    if (errors.length === 0 || !hasChoices(input)) continue;
    const type = mapLeaves(input.type, (leaf) => ('choices' in leaf ? { ...leaf, choices: undefined } : leaf));
    const looser = inputs.with(at, { ...input, type });
    const left = errorsIn({ ...outline, inputs: looser });
    if (left.length >= errors.length) continue;
    losses.push({
      element: `allowed values of ${ticked(input.name)}`,
      reason: `${errors.find((error) => !left.includes(error)) ?? errors[0]}, so other values are accepted too`,
    });
    [inputs, errors] = [looser, left];
  }
  return { ...outline, inputs };
}

function outputFor({ name, type }: Variable, element: Element | undefined, { rules }: RulesToWrite): Variable {
  const about = asOneLine([descriptionOf(element), child(element, 'question')?.text].join(' '));
  const own = rules.filter(({ kind, conclusions }) => kind !== 'rule' && conclusions[0]?.variable === name);
  // If the output were declared optional, the gaps in its table would not be reported.
  const isAlwaysValued = own.every(
    ({ kind, conclusions: [first] }) => kind !== 'define' && first && LITERALS.includes(first.value.kind),
  );
  const { optional, ...required } = writable(type);
  return { name, about, output: true, type: optional && !isAlwaysValued ? { ...required, optional } : required };
}

function definitionsIn(xml: string): Element {
  if (/<!ENTITY/.test(xml))
    throw new HornbookError(
      'this file defines XML entities, which are never expanded; save it again from a DMN editor',
    );
  const root = parseXml(xml);
  if (!root) throw new HornbookError('this XML is cut short or damaged');
  if (root.name !== 'definitions' || !/spec\/DMN\//.test(Object.values(root.attributes).join()))
    throw new HornbookError('this is XML, but not a DMN model');
  const names = ['decision', 'businessKnowledgeModel']
    .flatMap((kind) => childrenNamed(root, kind).map(nameOf))
    .filter(Boolean);
  const seen = new Set<string>();
  const twice = names.find((name) => seen.size === seen.add(name).size);
  if (twice) throw new HornbookError(`two elements of this model are called ${ticked(twice)}; rename one`);
  return root;
}

/** The decisions that could be translated, with inputs that may still lack their types. */
function translateModel(definitions: Element, findings?: InputFindings) {
  const decisions = new Decisions(definitions, findings);
  const refused = new Map<string, string>();
  const record = (name: string, translate: () => unknown) => {
    const result = orError(NotCarried, translate);
    if (result instanceof NotCarried) refused.set(name, result.message);
  };
  for (const name of decisions.inputs.declaredNames) record(name, () => decisions.inputs.use(name));
  for (const name of decisions.elements.keys()) record(name, () => decisions.decide(name));
  const { functions, tables, rules, owners } = decisions;
  const partial = new PartialImport({
    name: nameOf(definitions).replace(/^definitions$/, '') || undefined,
    about: descriptionOf(definitions),
    inputs: [...decisions.inputs.fields.values()].filter((field): field is Field => field.type !== undefined),
    variables: [],
    functions,
    tables,
    rules,
  });
  /** Also drops the intermediate variables of each decision that is dropped. */
  const drop = (reasons: Iterable<[string, string]> = []) => {
    partial.drop(reasons);
    partial.drop(
      [...owners].flatMap(([step, owner]): [string, string][] => (partial.lost.has(owner) ? [[step, '']] : [])),
    );
  };
  drop(refused);
  return { decisions, partial, drop };
}

/** What the first translation shows about the inputs. Undefined if there is no need for a second one. */
function findingsOf({ decisions, partial }: ReturnType<typeof translateModel>): InputFindings | undefined {
  const nullable = testedForNull(decisions);
  const areTyped = [...decisions.inputs.fields.values()].every(({ type }) => type);
  if (areTyped && nullable.size === 0) return undefined;
  const inferredInputs = areTyped
    ? []
    : compileText(writeRules(partial.outline, { inputs: false, outputs: false }).text).outline.inputs;
  const inferred = new Map(decisions.suggested);
  for (const { name, type } of inferredInputs) {
    // A declared type wins over an inferred one, unless only one is a list, since DMN converts between those.
    const declared = inferred.get(name);
    if (!declared || (type.kind !== 'open' && (type.kind === 'list') !== (declared.kind === 'list')))
      inferred.set(name, writable(type));
  }
  return { nullable, inferred };
}

export function importDmn(xml: string): Imported {
  const definitions = definitionsIn(xml);
  const first = translateModel(definitions);
  const findings = findingsOf(first);
  const { decisions, partial, drop } = findings ? translateModel(definitions, findings) : first;
  const { elements, owners, notes } = decisions;
  const spellings = caseSensitivityOf(partial.outline);
  drop(spellings.clashes);
  partial.outline = withWritableChoices(partial.outline, decisions.losses);
  partial.compile({ inputs: true, outputs: false });
  drop();
  const { kb } = partial.compile({ inputs: true, outputs: false });
  const variables = kb.variables
    .filter(({ name }) => elements.has(name))
    .map((variable) => outputFor(variable, elements.get(variable.name), partial.outline));
  partial.outline = { ...partial.outline, variables };
  const { text, mayUseNone } = partial.compile({ inputs: true, outputs: true });

  const nounFor = (name: string) => {
    if (elements.has(name)) return 'decision';
    if (decisions.knowledge.has(name)) return 'knowledge model';
    return owners.has(name) ? 'step' : 'input data';
  };
  const losses: Loss[] = [
    ...[...partial.lost].flatMap(([name, reason]) =>
      reason ? { element: `${nounFor(name)} ${ticked(name)}`, reason } : [],
    ),
    ...[...decisions.knowledge.keys()].flatMap((name) =>
      decisions.calls.invoked.has(name)
        ? []
        : { element: `knowledge model ${ticked(name)}`, reason: 'no decision that was carried over invokes it' },
    ),
    ...decisions.losses,
    ...definitions.children.flatMap((element) => {
      const { noun, reason } = UNSUPPORTED.get(element.name) ?? {};
      return reason ? { element: `${noun} ${ticked(nameOf(element))}`, reason } : [];
    }),
  ];
  const decorative = definitions.children.filter(({ name }) =>
    /^(knowledgeSource|textAnnotation|performanceIndicator|organizationUnit)$/.test(name),
  );
  if (decorative.length > 0)
    notes.add(
      `these decide nothing, and were left behind: ${listed(decorative.map((each) => `${each.name} ${ticked(nameOf(each) || asOneLine(child(each, 'text')?.text) || '')}`))}`,
    );
  const { untyped } = decisions.inputs;
  if (untyped.length > 0) notes.add(`the model gives no type for ${listed(untyped.map(ticked))}, so that was inferred`);
  const all = [...differencesIn(partial.outline, decisions, spellings, mayUseNone), ...notes];
  return { kind: 'a DMN model', title: partial.outline.name, rules: withLosses(text, losses), losses, notes: all };
}
