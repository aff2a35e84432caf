import { join } from 'node:path';
import { URL, fileURLToPath } from 'node:url';

export const web = fileURLToPath(new URL('..', import.meta.url));

// Scratch files. Code that is built here finds the installed packages.
export const cache = join(web, 'node_modules/.cache/lair');
