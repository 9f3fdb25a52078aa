import '../../../kit/workers/no-eval.ts';
import { decode } from '../../../../src/data/files/encodings.ts';
import { exportAs } from '../../../../src/formats/export.ts';
import type { Exported, ExportFormat } from '../../../../src/formats/exporting/export-formats.ts';
import { importRules } from '../../../../src/formats/import.ts';
import type { Imported } from '../../../../src/formats/importing/imported.ts';
import { reasonForFile } from '../../../kit/files/file-failure.ts';
import type { JobNews } from '../../../kit/workers/one-job.ts';

/** The knowledge base crosses as JSON text, which is far quicker to copy. */
export type ExchangeJob = { format: ExportFormat; kb: string; name: string } | { file: File };

async function perform(job: ExchangeJob): Promise<Exported | Imported> {
  if ('format' in job) return exportAs(job.format, JSON.parse(job.kb), job.name);
  const { text } = decode(new Uint8Array(await job.file.arrayBuffer()), job.file.name);
  return importRules(text.replace(/\r\n?/g, '\n'));
}

const tell = (news: JobNews<Exported | Imported>): void => self.postMessage(news);

self.onmessage = ({ data }: MessageEvent<ExchangeJob>) =>
  perform(data).then(
    (result) => tell({ result }),
    (error) => tell({ refusal: reasonForFile(error, 'convert') }),
  );
