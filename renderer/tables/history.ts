export const stepTable = (_direction: 'undo' | 'redo'): void => undefined;
