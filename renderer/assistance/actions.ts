export const assistanceActions = {
  format: () => undefined,
  complete: () => undefined,
  definition: () => undefined,
  uses: () => undefined,
  outline: () => undefined,
  'fold-all': () => undefined,
  'unfold-all': () => undefined,
};
