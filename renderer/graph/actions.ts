export const graphActions = {
  'search-graph': () => undefined,
  'export-svg': () => undefined,
  'export-png': () => undefined,
};
