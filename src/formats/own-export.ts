import { HornbookError } from '../kb/errors.ts';
import { readExport } from '../kb/exported.ts';
import type { CompiledKb } from '../kb/model.ts';
import { withSheetsExpanded } from '../kb/sheets.ts';
import { freeName, nameFromWords } from '../language/editing/write-declarations.ts';
import { isError } from '../language/syntax/diagnostic.ts';
import { listed, ticked } from '../util/wording.ts';
import type { Imported } from './importing/imported.ts';
import { compileText, formatted } from './importing/partial-import.ts';
import { writeRules } from './writing/write-rules.ts';
import { csvOf } from './writing/write-sheet.ts';

/** An export does not say which declarations were written and which inferred, so each way is tried. */
const DECLARATIONS = [
  { inputs: true, outputs: false },
  { inputs: true, outputs: true },
  { inputs: false, outputs: false },
  { inputs: false, outputs: true },
];

/** The inputs and variables as comparable text. The names of records and types are left out, since a caller never sees them. */
const interfaceOf = ({ inputs, variables }: CompiledKb): string =>
  [...inputs, ...variables]
    .map((field) =>
      JSON.stringify(field, (_, part) =>
        part?.constructor === Object
          ? Object.entries(part)
              .filter(([key]) => key !== 'alias' && (key !== 'name' || part.kind !== 'record'))
              .sort()
          : part,
      ),
    )
    .sort()
    .join('\n');

/** Text gives a table one period, and lets each dated value end where the next begins. An edited export may not. */
const periodsOf = ({ rules }: CompiledKb): string =>
  rules.flatMap(({ inForce }) => (inForce ? `${inForce.from} ${inForce.to}` : [])).join();

const cellsOf = ({ tables }: CompiledKb): string =>
  JSON.stringify(
    tables.flatMap(({ sheet }) => (sheet ? [...sheet.tests, ...sheet.results].map(({ cells }) => cells) : [])),
  );

/** Gives each sheet a CSV file of its own beside the rules, named as its file was if that is safe on any system. */
function withOwnFiles(kb: CompiledKb): CompiledKb {
  const taken = new Set<string>();
  const tables = kb.tables.map((table) => {
    if (!table.sheet) return table;
    const stem = nameFromWords(table.sheet.file.replace(/^.*[\\/]|\.[^.]*$/gs, '').slice(0, 40));
    const name = freeName(/^(con|prn|aux|nul|com\d|lpt\d|.*cases|)$/.test(stem) ? `${stem}_rows` : stem, taken);
    taken.add(name);
    return { ...table, sheet: { ...table.sheet, file: `${name}.csv` } };
  });
  return { ...kb, tables };
}

/** Gives the reason instead, if no text means the same. */
function asRules(kb: CompiledKb, notes: string[]): Imported | string {
  const sheets = kb.tables.flatMap(({ sheet }) => (sheet ? { path: sheet.file, text: csvOf(sheet) } : []));
  let fault = 'its inputs, outputs and dates would not stay as they are';
  for (const declares of DECLARATIONS) {
    const { text: rules } = writeRules(kb, declares);
    const { kb: recompiled, diagnostics } = compileText(rules, sheets);
    if (recompiled && [interfaceOf, periodsOf, cellsOf].every((partOf) => partOf(recompiled) === partOf(kb))) {
      const files = { rules: formatted(rules), ...(sheets.length > 0 && { sheets }) };
      return { kind: 'a Hornbook export', title: kb.title ?? kb.name, ...files, losses: [], notes };
    }
    if (declares === DECLARATIONS[1]) fault = diagnostics.find(isError)?.message ?? fault;
  }
  return fault;
}

const MAX_ROWS_IN_RULES = 10_000;

export function readOwnExport(text: string, asOneFile: boolean): Imported {
  const kb = readExport(text);
  const inSheets = kb.tables.flatMap(({ name, sheet }) => (sheet ? ticked(name) : []));
  const rows = kb.tables.reduce((count, { sheet }) => count + (sheet?.rowNumbers.length ?? 0), 0);
  if (asOneFile && rows > MAX_ROWS_IN_RULES)
    throw new HornbookError(
      `the rows of ${listed(inSheets)} need a file of their own, so name a file for the rules with --out`,
    );
  let imported = asOneFile && rows > 0 ? '' : asRules(withOwnFiles(kb), []);
  // A CSV file cannot hold every cell that a workbook can.
  if (typeof imported === 'string' && rows > 0 && rows <= MAX_ROWS_IN_RULES)
    imported = asRules(withSheetsExpanded(kb), [
      `the rows of ${listed(inSheets)} were kept in a sheet, and stand in the rules here`,
    ]);
  if (typeof imported !== 'string') return imported;
  throw new HornbookError(`this export was not made from rules, and cannot be turned into any: ${imported}`);
}
