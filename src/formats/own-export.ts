import { HornbookError } from '../kb/errors.ts';
import { readExport } from '../kb/exported.ts';
import type { CompiledKb } from '../kb/model.ts';
import { withSheetsExpanded } from '../kb/sheets.ts';
import { isError } from '../language/syntax/diagnostic.ts';
import type { Imported } from './importing/imported.ts';
import { compileText, formatted } from './importing/partial-import.ts';
import { writeRules } from './writing/write-rules.ts';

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

export function readOwnExport(text: string): Imported {
  const kb = withSheetsExpanded(readExport(text));
  let fault = 'its inputs, outputs and dates would not stay as they are';
  for (const declares of DECLARATIONS) {
    const { text: rules } = writeRules(kb, declares);
    const { kb: recompiled, diagnostics } = compileText(rules);
    if (recompiled && interfaceOf(recompiled) === interfaceOf(kb) && periodsOf(recompiled) === periodsOf(kb))
      return { kind: 'a Hornbook export', title: kb.title ?? kb.name, rules: formatted(rules), losses: [], notes: [] };
    if (declares === DECLARATIONS[1]) fault = diagnostics.find(isError)?.message ?? fault;
  }
  throw new HornbookError(`this export was not made from rules, and cannot be turned into any: ${fault}`);
}
