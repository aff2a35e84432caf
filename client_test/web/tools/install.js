// Runs `npm ci`, unless node_modules already holds this very lock file's packages. It goes by content, as
// several build folders share node_modules and a checkout touches files that it does not change.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { web } from './paths.js';

const wanted = join(web, 'package-lock.json');
const installed = join(web, 'node_modules/.installed-lock.json');

if (!existsSync(installed) || !readFileSync(installed).equals(readFileSync(wanted))) {
  // With NODE_ENV=production, npm would leave out the compiler. No package here needs its install script.
  execFileSync('npm', ['ci', '--include=dev', '--ignore-scripts', '--loglevel=error'], {
    cwd: web,
    stdio: 'inherit',
  });
  copyFileSync(wanted, installed);
}
