import { getReady } from './lib/ready.js';

getReady();

// npm moves to the repository before running a script, but a path was typed from wherever the user stood.
process.chdir(process.env.INIT_CWD ?? '.');
process.argv.splice(2, 0, 'studio');
await import(new URL('../bin/hornbook.js', import.meta.url).href);
