import type { ModelRequest } from './model.ts';

/** Words, short runs of digits and runs of marks. Tokenisers split these further, and seldom join two. */
const PIECE = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;

const MARGIN = 0.75;

/**
 * Ollama drops the start of a prompt that does not fit, keeping half a context's worth, and answers as if all were
 * well. The only sign is that it counts fewer tokens than any tokeniser could make of what was sent.
 */
export function wasCut({ instructions, turns }: ModelRequest, countedTokens: number): boolean {
  const sent = [instructions, ...turns.map((turn) => turn.text)].join('\n');
  // Some servers report zero for want of a count.
  return countedTokens > 0 && countedTokens < MARGIN * (sent.match(PIECE)?.length ?? 0);
}
