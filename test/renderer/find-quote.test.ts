import { expect, test } from 'vitest';
import { citedPath, findQuote } from '../../renderer/explanation/find-quote.ts';

test('a quote is found across line breaks and curly quotes, and its punctuation is taken literally', () => {
  const policy = 'Fees. A member’s fee (in $) is\n  5.00 a month.';
  const found = findQuote(policy, "a member's fee (in $) is 5.00");
  expect(policy.slice(found?.start, found?.end)).toBe('A member’s fee (in $) is\n  5.00');
  expect(findQuote('It is 5000.', 'is 5.00')).toBeUndefined();
  expect(findQuote(policy, ' ')).toBeUndefined();
});

test('a cited file is looked for beside the rules first', () => {
  const paths = ['fees/policy.md', 'policy.md'];
  expect(citedPath('policy.md', 'fees/a.rules', paths)).toBe('fees/policy.md');
  expect(citedPath('../policy.md', 'fees/a.rules', paths)).toBe('policy.md');
  expect(citedPath('terms.pdf', 'a.rules', paths)).toBeUndefined();
});
