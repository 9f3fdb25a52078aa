import { ticked } from '../../src/util/wording.ts';
import { call } from '../kit/backend/call.ts';
import { isDesktop } from '../kit/backend/host.ts';
import { notify } from '../kit/controls/notices.tsx';
import { useProject } from './project/store.ts';

const asFileName = (name: string): string => name.replace(/[\\/:*?"<>|]/g, '-');

/** Hands a file to the browser's downloads; on the desktop, that opens the system's Save dialog. */
export function download(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = asFileName(name);
  link.click();
  // The browser reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function base64Of(content: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',').at(-1) ?? '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(content);
  });
}

/** Saves an export, in the browser or on the desktop. Resolves to its location, or undefined if the user cancels. */
export async function saveExport(name: string, content: Blob): Promise<string | undefined> {
  const { project } = useProject.getState();
  if (!project || !isDesktop()) {
    download(name, content);
    return asFileName(name);
  }
  const base64 = await base64Of(content);
  const result = await call('saveExport', { project: project.id, name: asFileName(name), base64 });
  return result.status === 'saved' ? result.location : undefined;
}

/** Saves the report of a decision as a web page, and says where it is. */
export async function saveDecisionReport(name: string, html: string): Promise<void> {
  const where = await saveExport(`${name}.html`, new Blob([html], { type: 'text/html' }));
  if (where) notify('report', 'good', `Saved ${ticked(where)}. Open it in a browser to read or print it.`);
}
