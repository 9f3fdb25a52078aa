import { counted } from '../../util/wording.ts';
import type { VersionComparison } from './difference.ts';

export function verdictOn({ same, differences, inconclusive }: VersionComparison): string {
  if (same) return 'The two versions decide alike, and that is proved for all complete facts.';
  if (same === null) return 'No difference was found, but it is not proved that there is none.';
  const outputs = new Set(differences.map(({ variable }) => variable)).size;
  if (outputs > 0) return `The two versions differ in ${counted(outputs, 'output')}.`;
  return `The two versions accept different facts.${inconclusive.length === 0 ? ' On facts that both accept, they decide alike.' : ''}`;
}
