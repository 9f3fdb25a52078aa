import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const inRepository = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: inRepository('renderer'),
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: {
    outDir: inRepository('dist/renderer'),
    emptyOutDir: true,
    // The first versions with `light-dark()`, which every colour in the studio uses.
    target: ['chrome123', 'firefox120', 'safari17.5'],
    // The content security policy allows no `data:` fonts.
    assetsInlineLimit: 0,
    // The editor is large, and is read from the user's own disk.
    chunkSizeWarningLimit: 6000,
    reportCompressedSize: false,
    rolldownOptions: {
      // Directives in packages, such as "use client", mean nothing in a bundle for one window.
      onLog: (level, log, report) => (log.code === 'MODULE_LEVEL_DIRECTIVE' ? undefined : report(level, log)),
    },
  },
});
