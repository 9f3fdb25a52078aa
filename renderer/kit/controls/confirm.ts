import { choose } from './choices.tsx';

/** Asks a question that has one button besides Cancel, and resolves to whether that button was pressed. */
export const confirmed = async (title: string, message: string, label: string, style: 'primary' | 'danger') =>
  !!(await choose({ title, message, options: [{ value: 'yes', label, style }] }));
