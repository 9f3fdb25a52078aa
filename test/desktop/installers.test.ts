import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';

const { appId, extraMetadata, linux, mac } = parse(readFileSync('electron-builder.yml', 'utf8'));

test('on Linux the window and the desktop entry go by one name', () => {
  expect([extraMetadata.desktopName, linux.syncDesktopName]).toEqual([`${appId}.desktop`, true]);
});

test('on macOS the app is signed even without a certificate', () => {
  expect(mac.identity).toBe('-');
});

test('the workflow keeps every Linux package, and none is of a kind that turns the sandbox off', () => {
  expect(linux.target).toEqual(['deb', 'tar.gz']);
  for (const kind of linux.target) expect(readFileSync('.github/workflows/desktop.yml', 'utf8')).toContain(`*.${kind}`);
});
