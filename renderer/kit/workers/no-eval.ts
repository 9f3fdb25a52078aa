import { config } from 'zod';

// Imported before anything else: zod otherwise tries `eval`, which the content security policy reports.
config({ jitless: true });
