export const fileActions = {
  'new-rules': () => undefined,
  'new-policy': () => undefined,
  'new-cases': () => undefined,
  'rename-file': () => undefined,
  'delete-file': () => undefined,
  'deleted-files': () => undefined,
  'local-history': () => undefined,
};
