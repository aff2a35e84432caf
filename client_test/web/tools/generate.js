// Generates the TypeScript for proto/ into lib/src/generated, which is not committed.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { cache, web } from './paths.js';

const target = join(web, 'lib/src/generated/protocol_pb.ts');

mkdirSync(cache, { recursive: true });
const scratch = mkdtempSync(join(cache, 'generate-'));
try {
  execFileSync(
    'protoc',
    [
      `--plugin=${join(web, 'node_modules/.bin/protoc-gen-es')}`,
      `--proto_path=${join(web, '../../proto')}`,
      `--es_out=${scratch}`,
      '--es_opt=target=ts,import_extension=js',
      'lair/v1/protocol.proto',
    ],
    { stdio: 'inherit' },
  );
  // A rename, and only on a change: a build, a test and the lint may be reading the file at once.
  const fresh = join(scratch, 'lair/v1/protocol_pb.ts');
  if (!existsSync(target) || !readFileSync(target).equals(readFileSync(fresh))) {
    mkdirSync(dirname(target), { recursive: true });
    renameSync(fresh, target);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
