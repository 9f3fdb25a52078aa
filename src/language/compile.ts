import type { CompiledKb, Place, Variable } from '../kb/model.ts';
import { structureFaults } from '../kb/structure.ts';
import { byCodePoint } from '../kb/text.ts';
import { inLowestVersion } from '../kb/version.ts';
import { assemble, type ParsedProject } from './check/assemble.ts';
import { markExactText } from './check/exact-text.ts';
import { findInputs, readsIn } from './check/inputs.ts';
import { refuseJoinedConclusions } from './check/joined-conclusions.ts';
import { warnOfLikelyMistakes } from './check/likely-mistakes.ts';
import { warnOfNone } from './check/none-warnings.ts';
import { warnOfShadowed } from './check/shadowed.ts';
import { openSheets, type SheetReader } from './check/sheets.ts';
import { checkTypes, type Types } from './check/type-check.ts';
import { OPEN } from './check/types.ts';
import { parse } from './parse/statements.ts';
import type { Diagnostic, Source } from './syntax/diagnostic.ts';
import { Report, SourceFile } from './syntax/source-file.ts';
import type { Name, Syntax } from './syntax/syntax.ts';

export interface Compilation {
  /** Absent when there are errors. */
  kb?: CompiledKb;
  /** What could be read, errors or not. It serves to name and describe things, never to decide. */
  outline: CompiledKb;
  diagnostics: Diagnostic[];
  /** Where each input and variable is declared, or else first concluded or read. */
  places: Map<string, Place>;
  citations: Syntax['citations'];
  /** Without an `output` line, every variable is an output and its type is only inferred. */
  declaresOutputs: boolean;
}

function checkStructure({ syntax, assembly, dependencies }: ParsedProject, report: Report): void {
  for (const { name } of syntax.headings.slice(1)) {
    const help = 'keep one `knowledge base` line; all the files of a folder make up one knowledge base';
    report.error({ code: 'duplicate-name', message: 'the knowledge base already has a name', help, span: name.span });
  }
  for (const { at, overridden, ...fault } of structureFaults(assembly, dependencies)) {
    const written = assembly.written.get(at);
    if (!written || syntax.unparsedNames.has(overridden ?? '')) continue;
    if (written.conclusions?.some(({ name }) => name.item && syntax.unparsedNames.has(name.text))) continue;
    const entry = written.notes.overrides.find(({ text }) => text === overridden);
    report.error({ ...fault, span: entry?.span ?? written.span });
  }
}

function variablesOf({ assembly, dependencies }: ParsedProject, types: Types): Variable[] {
  const declared = new Map(assembly.outputs.map((output) => [output.name, output]));
  return [...new Set([...declared.keys(), ...dependencies.rulesFor.keys()])].map((name) => {
    // A `define` or `default` is the nearest thing to a declaration that such a variable has.
    const { title, about } =
      dependencies.rulesFor.get(name)?.find(({ kind }) => kind === 'define' || kind === 'default') ?? {};
    const field = declared.get(name) ?? { name, type: types.variables.get(name) ?? OPEN, ...(about && { about }) };
    const list = dependencies.listOf(name)?.name;
    return {
      ...(title && { label: title }),
      ...field,
      ...(list && { list }),
      output: declared.size === 0 || declared.has(name),
    };
  });
}

function placesOf({ syntax, assembly }: ParsedProject, { reads }: ReturnType<typeof readsIn>): Map<string, Place> {
  const places = new Map<string, Place>();
  const note = ({ name }: { name: Name }) =>
    places.has(name.text) || places.set(name.text, assembly.placeOf(name.span));
  [...syntax.inputs, ...syntax.outputs].forEach(note);
  for (const { conclusions } of syntax.rules) conclusions.forEach(note);
  for (const [name, [use]] of reads)
    if (use && !places.has(name)) places.set(name, assembly.placeOf(syntax.spanOf(use)));
  return places;
}

export const inSourceOrder = (a: Diagnostic, b: Diagnostic): number =>
  byCodePoint(a.file, b.file) || a.line - b.line || a.column - b.column;

/**
 * Compiles the files of one knowledge base. Faults in the rules come back as diagnostics, never as exceptions. Without
 * `sheetReader` a table that is kept in a sheet is an error, so call `compileProject` for any rules that a user wrote.
 */
export function compileSources(sources: readonly Source[], sheetReader?: SheetReader): Compilation {
  const files = sources.toSorted((a, b) => byCodePoint(a.path, b.path)).map((source) => new SourceFile(source));
  const report = new Report();
  const syntax = parse(files, report);
  refuseJoinedConclusions(syntax, report);
  const project = assemble(syntax, report, files.length > 1);
  const { assembly } = project;
  const readSheets = openSheets(
    project,
    sources.flatMap(({ sheets = [] }) => sheets),
    sheetReader,
    report,
  );
  const reads = readsIn(project);
  const inputs = findInputs(project, reads, report);
  const types = checkTypes(new Map(inputs.map(({ name, type }) => [name, type])), project, report);
  readSheets(types);
  checkStructure(project, report);
  const places = placesOf(project, reads);
  // Warnings reason about the rules as a whole, and would mislead while part of them cannot be read.
  const hasNoErrors = !report.hasErrors;
  if (hasNoErrors) {
    markExactText(project, types, report);
    warnOfNone(project, types, report);
    warnOfLikelyMistakes(project, types, report);
    warnOfShadowed(project, types, report);
  }

  const { name, notes } = syntax.headings[0] ?? {};
  const kb = inLowestVersion({
    format: 'hornbook',
    version: 1,
    ...(name && { name: name.text }),
    ...(notes?.label && { title: notes.label }),
    ...(notes?.about && { about: notes.about }),
    ...(assembly.asOf && { asOf: assembly.asOf }),
    inputs,
    variables: variablesOf(project, types),
    functions: assembly.functions,
    tables: assembly.tables,
    ...(assembly.requirements.length > 0 && { requirements: assembly.requirements }),
    ...(assembly.blocks.length > 0 && { blocks: assembly.blocks }),
    rules: assembly.rules,
  });
  return {
    ...(hasNoErrors && { kb }),
    outline: kb,
    diagnostics: report.diagnostics.sort(inSourceOrder),
    places,
    citations: syntax.citations,
    declaresOutputs: assembly.outputs.length > 0,
  };
}
