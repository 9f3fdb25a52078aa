import { pickedFile } from '../../../src/data/files/data-file.ts';
import { ENCODING_LABELS, type OfferedEncoding, previewsOf } from '../../../src/data/files/encoding-choices.ts';
import { decoderFor, pieceThatIsNotUtf8 } from '../../../src/data/files/encodings.ts';
import { ticked } from '../../../src/util/wording.ts';
import { call } from '../backend/call.ts';
import { notify } from '../controls/notices.tsx';
import { askForEncoding } from './EncodingDialog.tsx';

/** Undefined if it is not text in that encoding. */
async function converted(file: File, encoding: OfferedEncoding): Promise<File | undefined> {
  const decoded = decoderFor(encoding);
  // As blobs, which a browser can keep on disk.
  const parts: Blob[] = [];
  for await (const chunk of pickedFile(file).open()) {
    const text = decoded(chunk);
    if (text === undefined) return undefined;
    parts.push(new Blob([text]));
  }
  return decoded() === undefined ? undefined : new File(parts, file.name, { lastModified: file.lastModified });
}

/** A PDF is the only binary format that could be mistaken for text. */
const isPdf = async (file: File): Promise<boolean> => /%PDF-\d/.test(await file.slice(0, 1024).text());

/**
 * A picked file, converted to UTF-8 if it is text in another encoding. Undefined if the user cancels.
 * A file that is not text, or cannot be opened, is returned as it is, for its reader to refuse.
 */
export async function withKnownEncoding(file: File): Promise<File | undefined> {
  const { name } = file;
  const look = async () => ((await isPdf(file)) ? undefined : pieceThatIsNotUtf8(pickedFile(file).open()));
  const piece = await look().catch(() => undefined);
  const previews = piece ? previewsOf(piece) : {};
  if (Object.keys(previews).length === 0) return file;

  // Two senders may both call their file export.csv, so the answer is stored under the previewed text as well.
  const seen = [name, ...(Object.values(previews)[0] ?? [])].join('\n');
  const remembered = await call('pickedEncoding', { seen }).catch(() => null);
  const reused = remembered && (await converted(file, remembered));
  if (reused) {
    const reading = `${ticked(name)} is read as ${ENCODING_LABELS[remembered]}, as you chose before: “${previews[remembered]?.[0]}”.`;
    notify('encoding', 'known', `${reading} If that is wrong, use “Choose text encodings” in the File menu.`);
    return reused;
  }
  for (let refusal: string | undefined; ; ) {
    const encoding = await askForEncoding([{ path: name, previews }], refusal);
    if (!encoding) return undefined;
    const text = await converted(file, encoding);
    refusal = `Part of this file is not ${ENCODING_LABELS[encoding]} text. Choose another.`;
    if (!text) continue;
    await call('setPickedEncoding', { seen, encoding }).catch(() => null);
    return text;
  }
}
