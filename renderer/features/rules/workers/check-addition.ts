import { citationsOf, lostQuotes } from '../../../../src/documents/quotes/citations.ts';
import { fieldInWords, ReadBack } from '../../../../src/engine/explain/read-back.ts';
import { itemVariable, listName } from '../../../../src/kb/blocks.ts';
import { isTooEarly } from '../../../../src/kb/expressions.ts';
import { type CompiledKb, type Described, type Field, TODAY } from '../../../../src/kb/model.ts';
import { labelOf, ownNameOf } from '../../../../src/kb/text.ts';
import { itemOrSelf } from '../../../../src/kb/types.ts';
import type { Compilation } from '../../../../src/language/compile.ts';
import { type Amendment, amended } from '../../../../src/language/editing/amend.ts';
import { listsIn } from '../../../../src/language/editing/item-lists.ts';
import {
  indented,
  isWritable,
  type NewDeclaration,
  withDeclarations,
} from '../../../../src/language/editing/write-declarations.ts';
import { statementsOf, withStatementsInside } from '../../../../src/language/statements.ts';
import type { Diagnostic, Source } from '../../../../src/language/syntax/diagnostic.ts';
import { compileProject } from '../../../../src/tables/sheets/compile-project.ts';
import { firstFew, ticked } from '../../../../src/util/wording.ts';

/** What a form asks to have written. */
export interface Addition {
  /** Beside `rules`, those of items are only read back, since they stand in their block there. */
  declared: NewDeclaration[];
  /** Statements for the end of the file. */
  rules: string;
  amendments?: Amendment[];
}

export interface AdditionJob extends Addition {
  sources: Source[];
  policies: Source[];
  path: string;
}

export interface CheckedAddition {
  /** Only the files that change. */
  changes: Source[];
  /** What was added, in plain English. */
  meaning: string[];
  /** Those that the project does not have already. */
  problems: Diagnostic[];
  /** What else is written, and why. */
  notes: string[];
  place: { file: string; line: number; column: number };
}

const BECAUSE = {
  input: 'once one input is declared, all must be',
  output: 'they would otherwise stop being outputs',
};

/** Once one input or output is declared, all must be. These are the declarations that the first one makes necessary. */
function impliedDeclarations(
  { declared, sources }: AdditionJob,
  { outline, diagnostics }: Compilation,
): NewDeclaration[] {
  const roles = new Set(declared.map(({ role }) => role));
  for (const { kind } of roles.size > 0 ? sources.flatMap(statementsOf).flatMap(withStatementsInside) : [])
    roles.delete(kind as NewDeclaration['role']);
  // A text that lacks its quotes must stay an error, and not be declared as an input.
  const isUnquotedText = (name: string) =>
    diagnostics.some(({ code, replacements }) => code === 'bare-word' && replacements?.includes(JSON.stringify(name)));
  const needsDeclaring = ({ name, type }: Field) =>
    name !== TODAY && isWritable(type) && !isUnquotedText(name) && !declared.some((each) => variableOf(each) === name);
  const lists = listsIn(outline);
  return [...roles].flatMap((role) =>
    (role === 'input' ? outline.inputs : outline.variables)
      .filter(needsDeclaring)
      .map((field: Field & { list?: string }) => ({
        role,
        field: { ...field, name: ownNameOf(field) },
        loops: lists.find(({ name }) => name === field.list)?.loops,
      })),
  );
}

function variableOf({ field, loops = [] }: NewDeclaration): string {
  const list = loops.reduce<string | undefined>((outer, { steps }) => listName(steps, outer), undefined);
  return list ? itemVariable(list, field.name) : field.name;
}

function newAmong(after: Diagnostic[], before: Diagnostic[]): Diagnostic[] {
  const counts = new Map<string, number>();
  for (const { message } of before) counts.set(message, (counts.get(message) ?? 0) + 1);
  return after.filter(({ message }) => {
    const left = counts.get(message) ?? 0;
    counts.set(message, left - 1);
    return left <= 0;
  });
}

function declarationInWords({ role, field, loops }: NewDeclaration): string[] {
  const item = field.type.kind === 'list' ? field.type.item : field.type;
  const parts = item.kind === 'record' ? item.fields.map((part) => `– ${fieldInWords(part)}`) : [];
  const owner = loops?.at(-1)?.item;
  return [
    `New ${role}${owner ? ` for each ${labelOf({ name: owner }).toLowerCase()}` : ''}. ${fieldInWords(field)}`,
    ...parts,
  ];
}

/** A named type gives its new choice to all that have the type, and facts may be among them. */
function sharedChoices({ variables }: CompiledKb, amendments: Amendment[]): string[] {
  return amendments.flatMap((each) => {
    const type = each.kind === 'choice' && variables.find(({ name }) => name === each.variable)?.type;
    const alias = type && itemOrSelf(type).alias;
    return alias ? `The choice “${each.choice}” can be given wherever the type ${ticked(alias)} is used.` : [];
  });
}

/** Works out the new text of the files, and compiles it to find the problems that the addition would cause. */
export function checkAddition(job: AdditionJob, before = compileProject(job.sources)): CheckedAddition {
  const { path, declared, rules, amendments = [], policies } = job;
  const implied = impliedDeclarations(job, before);
  const declaring = withDeclarations(amended(job.sources, path, amendments, before.places), path, [
    ...implied,
    ...declared.filter(({ loops }) => !loops || !rules),
  ]);
  const above = (declaring.find((source) => source.path === path)?.text ?? '')
    .replace(/\s*$/, '\n\n')
    .replace(/^\n\n$/, '');
  const sources = declaring.map((source) =>
    rules && source.path === path ? { ...source, text: `${above}${rules}\n` } : source,
  );
  const { outline, diagnostics, places } = compileProject(sources);

  const line = above.split('\n').length;
  const isAdded = ({ place }: Described) => rules && (place.file ?? path) === path && place.line >= line;
  const readBack = new ReadBack(outline);
  const paths = policies.map((policy) => policy.path);
  const period = amendments.find((each) => each.kind === 'period');
  const periods = outline.rules.filter(
    (rule) => period && rule.conclusions[0]?.variable === period.variable && !isTooEarly(rule),
  );
  const declaredAt = rules
    ? undefined
    : declared[0]
      ? places.get(variableOf(declared[0]))
      : periods.find(({ inForce }) => inForce?.from === period?.from)?.place;
  return {
    changes: sources.filter(({ text }, at) => text !== job.sources[at]?.text),
    meaning: [
      ...(outline.blocks ?? []).filter(isAdded).map((block) => readBack.block(block)),
      ...outline.rules.filter(isAdded).flatMap((rule) => readBack.rules([rule])),
      ...(outline.requirements ?? []).filter(isAdded).map((each) => readBack.requirement(each)),
      ...readBack.rules(periods),
      ...declared.flatMap(declarationInWords),
    ],
    problems: [
      ...newAmong(diagnostics, before.diagnostics),
      ...lostQuotes(
        citationsOf([{ path, text: period ? `define value\n${indented(period.text)}` : rules }], paths),
        policies,
      ).map((lost): Diagnostic => ({ ...lost, severity: 'error', help: 'quote the policy word for word' })),
    ],
    notes: [
      ...sharedChoices(outline, amendments),
      ...(['input', 'output'] as const).flatMap((role) => {
        const names = implied.flatMap((each) => (each.role === role ? ticked(each.field.name) : []));
        return names.length > 0 ? `This also declares ${firstFew(names, 5)}, as ${BECAUSE[role]}.` : [];
      }),
    ],
    place: { file: path, line, column: 1, ...declaredAt },
  };
}
