import { HornbookError } from '../../kb/errors.ts';
import { allParts, concludedBy, expressionsOf } from '../../kb/expressions.ts';
import type { Expression } from '../../kb/model.ts';
import { compileSources } from '../../language/compile.ts';
import { formatRules } from '../../language/editing/format.ts';
import { isError } from '../../language/syntax/diagnostic.ts';
import { withGivenSheets } from '../../tables/sheets/given-sheets.ts';
import { openTableSheet } from '../../tables/sheets/read-sheet.ts';
import { ticked } from '../../util/wording.ts';
import { type RulesToWrite, writeRules } from '../writing/write-rules.ts';
import type { Imported, Loss } from './imported.ts';

export const compileText = (text: string, sheets: Imported['sheets'] = []) =>
  compileSources(withGivenSheets([{ path: 'rules', text }, ...sheets]), openTableSheet);

export const formatted = (text: string): string => formatRules({ path: 'rules', text }).text;

function namesIn(roots: readonly Expression[]): string[] {
  return allParts(roots).flatMap((part) => (part.kind === 'variable' || part.kind === 'call' ? part.name : []));
}

/**
 * Imported rules from which what cannot be carried over is dropped, together with everything that depends on it, since
 * a decision with some of its rules missing would be wrong.
 */
export class PartialImport {
  outline: RulesToWrite;
  /** The reason for which each name was dropped. */
  readonly lost = new Map<string, string>();

  constructor(outline: RulesToWrite) {
    this.outline = outline;
  }

  drop(reasons: Iterable<[name: string, reason: string]>): void {
    const { lost } = this;
    for (const [name, reason] of reasons) if (!lost.has(name)) lost.set(name, reason);
    const { inputs, variables, functions, rules } = this.outline;
    const users = [
      ...functions.map(({ name, body }) => ({ names: [name], needs: namesIn([body]) })),
      ...rules.map((rule) => ({
        names: concludedBy([rule]),
        needs: namesIn(expressionsOf(rule)),
      })),
    ];
    for (let size = -1; size < lost.size; ) {
      size = lost.size;
      for (const { names, needs } of users) {
        const need = needs.find((name) => lost.has(name));
        for (const name of names)
          if (need !== undefined && !lost.has(name)) lost.set(name, `it needs ${ticked(need)}, which was left out`);
      }
    }
    const kept = <Named extends { name: string }>(all: Named[]) => all.filter(({ name }) => !lost.has(name));
    this.outline = {
      ...this.outline,
      inputs: kept(inputs),
      variables: kept(variables),
      functions: kept(functions),
      rules: rules.filter(({ conclusions }) => !conclusions.some(({ variable }) => lost.has(variable))),
    };
  }

  /** Drops statements with errors until the rest compiles. `mayUseNone` names what may calculate with none. */
  compile(declares: Parameters<typeof writeRules>[1]) {
    for (;;) {
      const { text, namesAt } = writeRules(this.outline, declares);
      const { kb, diagnostics } = compileText(text);
      if (kb) {
        const mayUseNone = diagnostics.flatMap(({ code, line }) => (code === 'may-be-none' ? namesAt(line) : []));
        return { text, kb, mayUseNone };
      }
      const errors = diagnostics.filter(isError);
      const size = this.lost.size;
      this.drop(errors.flatMap(({ line, message }) => namesAt(line).map((name): [string, string] => [name, message])));
      if (this.lost.size === size)
        throw new HornbookError(`this could not be turned into rules: ${errors[0]?.message}`);
    }
  }
}

const commented = (text: string): string => text.replace(/^/gm, '# ').replace(/ +$/gm, '');

/** The formatted rules, with the losses as a comment at the top, where whoever opens them later will see them. */
export function withLosses(text: string, losses: readonly Loss[], leftOut = ''): string {
  if (losses.length === 0) return formatted(text);
  const list = losses.map(({ element, reason }) => `- ${element}: ${reason}`.replace(/[\s\p{Cc}]+/gu, ' '));
  const rest = leftOut.trim() && `\n${commented(`These were left out with them:\n${leftOut.trim()}`)}\n`;
  return formatted(`${commented(['Not carried over:', ...list].join('\n'))}\n\n${text}${rest}`);
}
