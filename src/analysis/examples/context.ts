import type { CompiledKb } from '../../kb/model.ts';
import { Spellings } from '../encoding/spellings.ts';
import { DEFAULT_ITEMS, DEFAULT_SECONDS, type Limits, type Progress } from '../limits.ts';
import { Solver, type SolverOptions } from '../solver/solver.ts';
import type { FactSpaceOptions } from './free-facts.ts';

export interface AnalysisOptions extends Limits, Pick<SolverOptions, 'mayAsk'> {
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** What one analysis works with. */
export interface AnalysisContext extends FactSpaceOptions {
  solver: Solver;
  reportProgress(doing: string, done: number, total: number): void;
}

export async function withAnalysisContext<T>(
  options: AnalysisOptions,
  work: (context: AnalysisContext) => Promise<T>,
): Promise<T> {
  const { today, seconds = DEFAULT_SECONDS, items = DEFAULT_ITEMS, mayAsk, onProgress } = options;
  const solver = new Solver({ seconds, mayAsk });
  const reportProgress = (doing: string, done: number, total: number) => onProgress?.({ doing, done, total });
  try {
    return await work({ today, items, spellings: new Spellings(), solver, reportProgress });
  } finally {
    solver.close();
  }
}

export const outputsOf = ({ variables }: CompiledKb): string[] =>
  variables.filter(({ output }) => output).map(({ name }) => name);
