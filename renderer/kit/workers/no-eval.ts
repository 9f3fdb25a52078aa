import { config } from 'zod';

// Import this before anything else. Otherwise zod tries `eval`, which the content security policy reports.
config({ jitless: true });
