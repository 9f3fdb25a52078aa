import { viewHistory } from '../editor/view-history.ts';

export const casesHistory = viewHistory('the cases');
