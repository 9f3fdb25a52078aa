import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesBetween } from '../../renderer/kit/editor/text-changes.ts';
import { mergedText } from '../../renderer/state/project/merge-text.ts';
import { reconcileFile, withUnsaved } from '../../renderer/state/project/reconcile.ts';
import { asOpened } from '../../renderer/state/project/store.ts';

const TABLE = 'table t\n  | a | b | -> c |\n  | 1 | 2 | 3 |\n  | 4 | 4 | 5 |\n  | 6 | 6 | 7 |\n';
const onDisk = (text, kind = 'rules') => ({ path: 'a', kind, text, revision: text });

test.each([
  ['far apart', 'A\nb\nc', 'a\nb\nc\nd', 'A\nb\nc\nd'],
  ['on neighbouring lines', 'A\nb\nc', 'a\nB\nc', 'A\nB\nc'],
  ['alike on both sides', 'A\nb\nC', 'A\nb\nc', 'A\nb\nC'],
  ['to one line', 'a\nB\nc', 'a\nbee\nc', undefined],
  ['to a line that the other side deleted', 'a\nB\nc', 'a\nc', undefined],
  ['that add lines in one place', 'a\nb\nc\nd', 'a\nb\nc\ne', undefined],
])('changes %s', (_, mine, theirs, merged) => {
  expect(mergedText('a\nb\nc', mine, theirs)).toBe(merged);
  expect(mergedText('a\nb\nc', theirs, mine)).toBe(merged);
});

test('a changed row is not merged under headings that have changed places', () => {
  const swapped = TABLE.replace('a | b', 'b | a').replace('1 | 2', '2 | 1');
  expect(mergedText(TABLE, swapped, TABLE.replace('6 | 6', '6 | 9'))).toBeUndefined();
  expect(mergedText(TABLE, swapped, `${TABLE}# more\n`)).toBe(`${swapped}# more\n`);
});

test('after a clash, a later version is merged against the text that the edits started from', () => {
  const clashing = reconcileFile({ ...asOpened(onDisk('a\nb\nc')), text: 'A\nb\nc' }, onDisk('x\nb\nc'));
  expect(clashing).toMatchObject({ text: 'A\nb\nc', diskRevision: 'x\nb\nc' });
  expect(reconcileFile(clashing, onDisk('x\nb\nC')).text).toBe('A\nb\nc');
  expect(reconcileFile(clashing, onDisk('a\nb\nC'))).toMatchObject({ text: 'A\nb\nC', revision: 'a\nb\nC' });
});

test('neither a draft nor text whose starting point is unknown is merged', () => {
  const draft = { ...asOpened(onDisk('a\nb\nc', 'draft')), text: 'A\nb\nc' };
  expect(reconcileFile(draft, onDisk('a\nb\nC', 'draft')).text).toBe('A\nb\nc');
  const { files } = withUnsaved([asOpened(onDisk('a\nb\nC'))], [{ ...onDisk('a\nb\nc'), text: 'A\nb\nc' }]);
  expect(reconcileFile(files[0], onDisk('a\nb\nC\nd'))).toMatchObject({ text: 'A\nb\nc', diskRevision: 'a\nb\nC\nd' });
});

test('the changes between two texts turn one into the other, and leave the lines between them alone', () => {
  const texts = fc
    .array(fc.constantFrom('a', 'b', '😀', '😁', '\n', '\n'), { maxLength: 12 })
    .map((parts) => parts.join(''));
  const applied = (before, after) =>
    changesBetween(before, after).reduceRight(
      (text, { from, to, text: put }) => text.slice(0, from) + put + text.slice(to),
      before,
    );
  fc.assert(
    fc.property(texts, texts, (before, after) => applied(before, after) === after),
    { seed: 3, numRuns: 500 },
  );
  expect(changesBetween('a\nb\n', 'x\na\nb\ny\n').map(({ text }) => text)).toEqual(['x\n', 'y\n']);
});
