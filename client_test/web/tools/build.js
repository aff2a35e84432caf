// Builds the pages into a folder: public/ as it is, and one script for each page.
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import process from 'node:process';
import { parseArgs } from 'node:util';

import { build } from 'esbuild';

import './generate.js';
import { web } from './paths.js';

const PAGES = { game: 'src/game/main.ts', debug: 'src/debugger/main.ts' };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { readable: { type: 'boolean' }, only: { type: 'string' } },
});
if (positionals.length !== 1 || (values.only && !Object.hasOwn(PAGES, values.only))) {
  process.stderr.write('Usage: node tools/build.js FOLDER [--readable] [--only game|debug]\n');
  process.exit(2);
}
const outdir = resolve(positionals[0]);
const entries = Object.entries(PAGES).filter(([name]) => (values.only ?? name) === name);

// esbuild has printed the errors by then.
await build({
  absWorkingDir: web,
  entryPoints: Object.fromEntries(entries),
  outdir,
  bundle: true,
  format: 'esm',
  target: 'es2022',
  minify: !values.readable,
  sourcemap: values.readable ? 'inline' : false,
  logLevel: 'warning',
}).catch(() => process.exit(1));
cpSync(join(web, 'public'), outdir, { recursive: true });
