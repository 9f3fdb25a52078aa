export const tableActions = {
  'new-table': () => undefined,
  'import-table': () => undefined,
};
