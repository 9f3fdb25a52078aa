import type { CompiledKb, Field } from '../kb/model.ts';
import { ownNameOf } from '../kb/text.ts';
import { assemble } from './check/assemble.ts';
import { findInputs, readsIn } from './check/inputs.ts';
import { refuseJoinedConclusions } from './check/joined-conclusions.ts';
import { checkTypes } from './check/type-check.ts';
import { inSourceOrder } from './compile.ts';
import { parse } from './parse/statements.ts';
import { CLAUSE_WORDS } from './parse/words.ts';
import { type Diagnostic, isError, type Source } from './syntax/diagnostic.ts';
import { Report, SourceFile } from './syntax/source-file.ts';
import type { Declaration } from './syntax/syntax.ts';

/** The result of the last compilation of the whole project. */
export interface Baseline {
  sources: readonly Source[];
  diagnostics: readonly Diagnostic[];
  names: Pick<CompiledKb, 'inputs' | 'variables' | 'functions'>;
}

/** A larger change waits for the whole check. */
const MAX_TEXT = 6000;
const BLOCK = 1024;

/** The length of the common start or end of two texts. Comparing whole blocks first is much faster. */
function sharedLength(most: number, isAlike: (from: number, to: number) => boolean): number {
  let length = 0;
  while (length + BLOCK <= most && isAlike(length, length + BLOCK)) length += BLOCK;
  while (length < most && isAlike(length, length + 1)) length++;
  return length;
}

function linesUpTo(text: string, from: number, to: number): number {
  let count = 0;
  for (let at = text.indexOf('\n', from); at >= 0 && at < to; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

const STATEMENT = new RegExp(`(?!(?:${CLAUSE_WORDS.join('|')}|else|and|or|in|as|from)\\s)[\\p{L}_\`]`, 'uy');

function opensStatement(text: string, lineStart: number): boolean {
  STATEMENT.lastIndex = lineStart;
  return lineStart === 0 || lineStart >= text.length || STATEMENT.test(text);
}

const lineStart = (text: string, at: number): number => (at <= 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1);
const nextLine = (text: string, at: number): number => text.indexOf('\n', at) + 1 || text.length;

/** The statements around a change. In a table it is just the rows, and `lead` is the table's opening and headings. */
function around(text: string, start: number, end: number): { from: number; to: number; lead: string } {
  const rows = { from: lineStart(text, start), to: nextLine(text, end) };
  let from = rows.from;
  while (!opensStatement(text, from)) from = lineStart(text, from - 1);
  const [lead] =
    /^table\s.*\n(?:[^|\n]*\n)*[^\S\n]+\|.*\n/.exec(text.slice(from, Math.min(rows.from, from + MAX_TEXT))) ?? [];
  // A row that is being typed may have lost its first bar, but not its indentation.
  const edited = text.slice(rows.from, Math.min(rows.to, rows.from + MAX_TEXT));
  if (lead && !/^\S/m.test(edited)) return { ...rows, lead };
  // Indenting a statement's first line joins it to the one above, which `from` has already reached.
  let to = rows.to;
  while (!opensStatement(text, to) && to - from <= MAX_TEXT) to = nextLine(text, to);
  return { from, to, lead: '' };
}

/** The errors of a few statements by themselves, with every other name meaning what it did. */
function errorsIn(source: Source, { inputs, variables, functions }: Baseline['names']): Diagnostic[] {
  const report = new Report();
  const file = new SourceFile(source);
  const syntax = parse([file], report);
  const { headings, types, records, formulas, blocks, unparsedNames } = syntax;
  const lists = new Set(blocks.map(({ listName }) => listName));
  const itemFields = new Set(variables.flatMap((variable) => (variable.list ? ownNameOf(variable) : [])));
  if ([syntax.inputs, syntax.outputs, types, records, formulas].every(({ length }) => length === 0)) {
    const named = (text: string) => ({ text, span: { file, from: 0, to: 0 } });
    const declared = ({ name, type, list }: Field & { list?: string }): Declaration => ({
      name: {
        ...named(name),
        ...(list && { item: { list, name: named(''), field: named(ownNameOf({ name, list })) } }),
      },
      type: { kind: 'plain', type },
      notes: { sources: [], overrides: [] },
    });
    syntax.inputs.push(...inputs.map(declared));
    syntax.outputs.push(...variables.filter(({ list }) => !list || lists.has(list)).map(declared));
    // The fields of items are followed through the whole project, and the date that decides stands in its heading.
    const elsewhere = [...functions.map(({ name }) => name), ...itemFields, ...(headings[0] ? [] : ['knowledge'])];
    for (const name of elsewhere) unparsedNames.add(name);
    // It tells a conclusion from a test of a given field by the records, which are declared elsewhere.
    if (blocks.length === 0) refuseJoinedConclusions(syntax, report);
    const project = assemble(syntax, report, false);
    const known = findInputs(project, readsIn(project), report);
    checkTypes(new Map(known.map(({ name, type }) => [name, type])), project, report);
  }
  return report.diagnostics.filter(isError);
}

/**
 * The problems after a small edit to one file: the errors of the edited statements, and the rest as they were. It takes
 * about as long for any size of project. It is only shown until the whole check ends, and nothing is decided by it.
 */
export function recheck(baseline: Baseline, sources: readonly Source[]): Diagnostic[] | undefined {
  const isSameFiles =
    sources.length === baseline.sources.length && sources.every(({ path }, at) => path === baseline.sources[at]?.path);
  const [edited, another] = sources.filter(({ text }, at) => text !== baseline.sources[at]?.text);
  if (!isSameFiles || another) return undefined;
  if (!edited) return [...baseline.diagnostics];
  const { path, text } = edited;
  const old = baseline.sources[sources.indexOf(edited)]?.text ?? '';
  const most = Math.min(old.length, text.length);
  const head = sharedLength(most, (from, to) => old.slice(from, to) === text.slice(from, to));
  const fromEnd = (whole: string, from: number, to: number) => whole.slice(whole.length - to, whole.length - from);
  const tail = sharedLength(most - head, (from, to) => fromEnd(old, from, to) === fromEnd(text, from, to));
  const { from, to, lead } = around(text, head, text.length - tail);
  if (to - from > MAX_TEXT) return undefined;

  const first = linesUpTo(text, 0, from) + 1;
  const oldTo = old.length - (text.length - to);
  const oldLines = linesUpTo(old, from, oldTo);
  const after = to < text.length ? first + oldLines : Number.POSITIVE_INFINITY;
  const moved = (diagnostic: Diagnostic, by: number) => ({
    ...diagnostic,
    line: diagnostic.line + by,
    endLine: diagnostic.endLine + by,
  });
  const growth = linesUpTo(text, from, to) - oldLines;
  const kept = baseline.diagnostics.flatMap((diagnostic) => {
    if (diagnostic.file !== path || diagnostic.line < first) return diagnostic;
    return diagnostic.line >= after ? moved(diagnostic, growth) : [];
  });
  const leadLines = linesUpTo(lead, 0, lead.length);
  const fresh = errorsIn({ path, text: lead + text.slice(from, to) }, baseline.names)
    .filter(({ line }) => line > leadLines)
    .map((diagnostic) => moved(diagnostic, first - 1 - leadLines));
  return [...kept, ...fresh].sort(inSourceOrder);
}
