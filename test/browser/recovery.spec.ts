import { chmod, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FEE_RULES, screenOf } from './screen.ts';
import { expect, test } from './studio.ts';

const EDITED = FEE_RULES.replace('500', '900');

/** Opens a project on a disk that can be made to fail, and changes its fee. */
async function editFee(page, studio, content: string | Uint8Array = FEE_RULES) {
  const screen = screenOf(page);
  const folder = await studio.writeProject({ 'fee.rules': content });
  page.on('dialog', (dialog) => dialog.accept());
  await studio.open(folder, { node: ['--import', new URL('faulty-disk.js', import.meta.url).href] });
  const kept = page.waitForResponse(
    (reply) => /keepUnsaved/.test(reply.url()) && reply.request().postData().includes('900'),
  );
  await screen.replace('500', '900');
  await kept;
  const file = join(folder, 'fee.rules');
  return {
    ...screen,
    folder,
    path: file,
    onDisk: () => readFile(file, 'utf8'),
    setFault: (fault) => writeFile(join(studio.home, 'fault'), fault),
    save: () => page.keyboard.press('ControlOrMeta+s'),
  };
}

test('text typed before and after the backend is killed comes back at the next start', async ({ page, studio }) => {
  const { safeguards, typeAtEnd, lines, saving, onDisk, save } = await editFee(page, studio);
  await studio.stop('SIGKILL');
  await typeAtEnd('# afterwards');
  await expect(safeguards).toContainText(/no longer running.*kept in this browser/);
  await studio.restart();
  await expect(safeguards).toContainText('brought back your unsaved changes to fee.rules');
  await expect(lines).toContainText('fee = 900# afterwards');
  expect(await onDisk()).toBe(FEE_RULES);
  await save();
  await expect(saving).toHaveText('Saved');
  expect(await onDisk()).toBe(`${EDITED}# afterwards`);
});

test('text comes back in another browser after both window and backend died, and can be discarded', async ({
  page,
  browser,
  studio,
}) => {
  const { folder } = await editFee(page, studio);
  await studio.stop('SIGKILL');
  await page.close();
  const other = await browser.newPage();
  const { lines, button, saving } = screenOf(other);
  await other.goto(await studio.start(folder));
  await expect(lines).toContainText('fee = 900');
  await button('Discard them').click();
  await expect(lines).toContainText('fee = 500');
  await expect(saving).toHaveText('Saved');
  await other.close();
});

for (const [fault, left, state] of [
  ['death halfway', FEE_RULES, 'Unsaved changes'],
  ['death before replying', EDITED, 'Saved'],
]) {
  test(`a save that ends in ${fault} leaves a whole file, and loses no text`, async ({ page, studio }) => {
    const { setFault, save, onDisk, lines, saving } = await editFee(page, studio);
    await setFault(fault);
    await save();
    await expect(page.getByText(/fee.rules was not saved.*no longer running/)).toBeVisible();
    expect(await onDisk()).toBe(left);
    await studio.restart();
    await expect(lines).toContainText('fee = 900');
    await expect(saving).toHaveText(state);
    await expect(page.getByRole('treeitem')).toHaveCount(1);
  });
}

test('a full disk and a read-only file each say so, and the text is saved once they allow it', async ({
  page,
  studio,
}) => {
  const { setFault, save, onDisk, path, folder, saving } = await editFee(page, studio);
  await setFault('full');
  await save();
  await expect(page.getByText(/not saved, and your text is still here.*the disk is full/)).toBeVisible();
  expect([await onDisk(), await readdir(folder)]).toEqual([FEE_RULES, ['fee.rules']]);
  await setFault('');
  await chmod(path, 0o444);
  await save();
  await expect(page.getByText(/not saved, and your text is still here.*read-only/)).toBeVisible();
  await chmod(path, 0o644);
  await save();
  await expect(saving).toHaveText('Saved');
  expect(await onDisk()).toBe(EDITED);
});

test('a save keeps the encoding and line ends, and local history restores what it replaced', async ({
  page,
  studio,
}) => {
  const asOnWindows = (text) => Buffer.from(`\ufeff# Zniżki\n${text}`.replaceAll('\n', '\r\n'), 'utf16le');
  const { save, saving, path, act, button, lines } = await editFee(page, studio, asOnWindows(FEE_RULES));
  await save();
  await expect(saving).toHaveText('Saved');
  expect(await readFile(path)).toEqual(asOnWindows(EDITED));
  await act('Restore an earlier save');
  await expect(page.getByRole('dialog')).toContainText(/fee = 900.*fee = 500/);
  await button('Restore this version').click();
  await expect(lines).toContainText('fee = 500');
  await save();
  await expect(saving).toHaveText('Saved');
  expect(await readFile(path)).toEqual(asOnWindows(FEE_RULES));
});

test('a change outside is noticed unasked: compared if there are edits, and taken in if not', async ({
  page,
  studio,
}) => {
  const { folder, path, safeguards, button, lines, typeAtEnd, onDisk, saving } = await editFee(page, studio);
  await writeFile(path, FEE_RULES.replace('500', '700'));
  await safeguards.getByRole('button', { name: 'Compare' }).click();
  await expect(page.getByRole('dialog')).toContainText(/fee = 700.*fee = 900/);
  await button('Load the version on disk').click();
  await writeFile(path, FEE_RULES.replace('500', '600'));
  await expect(lines).toContainText('fee = 600');

  await typeAtEnd('# mine');
  await writeFile(join(folder, 'other.rules'), '');
  await rm(path);
  await button('Save it again').click();
  await expect(saving).toHaveText('Saved');
  expect(await onDisk()).toMatch(/600\n# mine$/);
});

for (const isSaved of [true, false]) {
  test(`new work on text that was brought back${isSaved ? ' and saved' : ''} is not offered for discarding`, async ({
    page,
    studio,
  }) => {
    const { safeguards, typeAtEnd, saving, save } = await editFee(page, studio);
    await studio.restart();
    await expect(safeguards).toContainText('brought back');
    if (isSaved) {
      await save();
      await expect(saving).toHaveText('Saved');
    }
    await typeAtEnd('# new work');
    await expect(saving).toHaveText('Unsaved changes');
    await expect(safeguards).not.toContainText('brought back');
  });
}

const DISCARDS = {
  async 'loading the version on disk'({ path, safeguards, button }) {
    await writeFile(path, FEE_RULES.replace('500', '700'));
    await safeguards.getByRole('button', { name: 'Compare' }).click();
    await button('Load the version on disk').click();
  },
  async 'discarding what was brought back'({ button }, studio) {
    await studio.restart();
    await button('Discard them').click();
  },
  async 'closing without saving'({ act, button }, studio) {
    await act('Close the project');
    await button('Discard changes').click();
    await button('New project').waitFor();
    await studio.restart();
  },
};

for (const [way, discard] of Object.entries(DISCARDS)) {
  test(`after ${way}, the text is in the history`, async ({ page, studio }) => {
    const screen = await editFee(page, studio);
    await discard(screen, studio);
    await expect(screen.saving).toHaveText('Saved');
    await page.reload();
    await expect(screen.lines).toContainText(/[57]00/);
    await screen.act('Restore an earlier save');
    await expect(page.getByRole('dialog')).toContainText('Never saved');
    await screen.button('Restore this version').click();
    await expect(screen.lines).toContainText('fee = 900');
  });
}

test('restoring an earlier save keeps the unsaved text that it replaces', async ({ page, studio }) => {
  const { save, saving, typeAtEnd, act, button, lines } = await editFee(page, studio);
  await save();
  await expect(saving).toHaveText('Saved');
  await typeAtEnd('# mine');
  for (const text of [/500\s*$/, /mine/]) {
    await act('Restore an earlier save');
    await button('Restore this version').click();
    await expect(lines).toContainText(text);
  }
});

test('the discarded text of a file that has vanished is among the deleted files', async ({ page, studio }) => {
  const { folder, path, button, act, onDisk, file } = await editFee(page, studio);
  await writeFile(join(folder, 'other.rules'), '');
  await rm(path);
  await button('Discard it').click();
  await expect(file('fee.rules')).toHaveCount(0);
  await act('Restore a deleted file');
  await button('Restore fee.rules').click();
  await expect(file('fee.rules')).toBeVisible();
  expect(await onDisk()).toBe(EDITED);
});

test('text that cannot be put in the history is discarded only after a second question', async ({ page, studio }) => {
  const { path, safeguards, button, setFault, lines } = await editFee(page, studio);
  await writeFile(path, FEE_RULES.replace('500', '700'));
  await safeguards.getByRole('button', { name: 'Compare' }).click();
  await setFault('full');
  await button('Load the version on disk').click();
  await expect(page.getByRole('dialog', { name: 'Discard the only copy?' })).toContainText('the disk is full');
  await button('Cancel').click();
  await expect(lines).toContainText('fee = 900');
});

test('changes on disk to other lines are merged, as they are noticed and at a save', async ({ page, studio }) => {
  const { path, lines, save, saving, onDisk, typeAtEnd } = await editFee(page, studio);
  const older = FEE_RULES.replace('130', '120');
  await writeFile(path, older);
  await expect(lines).toContainText(/120.*900/);
  await expect(page.getByText(/fee.rules.*merged with yours/)).toBeVisible();
  expect(await onDisk()).toBe(older);

  await page.route('**/api/readProject', (route) => route.abort());
  await typeAtEnd('# mine');
  await writeFile(path, `# theirs\n${older}`);
  await save();
  await expect(saving).toHaveText('Saved');
  expect(await onDisk()).toBe(`# theirs\n${older.replace('500', '900')}# mine`);
});
