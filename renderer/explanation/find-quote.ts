/** Where a quote stands in a policy, as offsets. Line breaks, letter case and the style of quotation marks may differ. */
export function findQuote(text: string, quote: string): { start: number; end: number } | undefined {
  const words = quote.trim().split(/\s+/).filter(Boolean);
  const pattern = words
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/["“”'‘’]/g, '["“”\'‘’]'))
    .join('\\s+');
  const match = pattern && new RegExp(pattern, 'iu').exec(text);
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

/** The project's file that a citation names: beside the citing file, from the project's top, or else anywhere. */
export function citedPath(cited: string, citing: string, paths: readonly string[]): string | undefined {
  const resolve = (steps: string[]) => {
    for (const step of cited.split(/[\\/]/)) {
      if (step === '..') steps.pop();
      else if (step !== '.') steps.push(step);
    }
    return steps.join('/');
  };
  const exact = [resolve(citing.split('/').slice(0, -1)), resolve([])].find((path) => paths.includes(path));
  return exact ?? paths.find((path) => path.endsWith(`/${cited}`));
}
