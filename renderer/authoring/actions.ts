export const authoringActions = {
  rename: () => undefined,
  'quick-fix': () => undefined,
  'add-input': () => undefined,
  'add-rule': () => undefined,
  reference: () => undefined,
};
