import { verifyRules } from '../../state/analysis/findings.ts';
import { showView } from '../../state/navigation.ts';
import { compare } from './compare/store.ts';
import { suggestFor } from './suggest/store.ts';

export const analysisActions = {
  verify() {
    showView('verify');
    verifyRules();
  },
  compare() {
    showView('compare');
    compare();
  },
  'suggest-facts': () => suggestFor('facts'),
  'suggest-plan': () => suggestFor('plan'),
  'suggest-range': () => suggestFor('range'),
};
