import { createHash } from 'node:crypto';
import { afterEach, expect, test, vi } from 'vitest';
import { sha256Of } from '../../src/util/sha256.ts';

const PIECES = ['{"name":"', 'Zürich € 😀', '', 'a'.repeat(1000), '"}'];
const EXPECTED = createHash('sha256').update(PIECES.join('')).digest('hex');

afterEach(() => vi.restoreAllMocks());

test('a short text is hashed without the host', () => {
  const lend = vi.spyOn(process, 'getBuiltinModule');
  expect(sha256Of(PIECES, 1000)).toBe(EXPECTED);
  expect(lend).not.toHaveBeenCalled();
});

test('a long text has the same hash whether or not the host lends its own', () => {
  const lend = vi.spyOn(process, 'getBuiltinModule');
  expect(sha256Of(PIECES, 1e7)).toBe(EXPECTED);
  expect(lend).toHaveBeenCalledWith('crypto');
  lend.mockReturnValue(undefined);
  expect(sha256Of(PIECES, 1e7)).toBe(EXPECTED);
});
