// Runs a WebAssembly program, whose only files are those of tests/compat: node wasi.mjs PROGRAM
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WASI } from 'node:wasi';

const args = process.argv.slice(2);
const compat = join(process.argv[1], '..', '..', 'compat');
const preopens = { [compat]: compat };
const wasi = new WASI({ version: 'preview1', args, preopens, returnOnExit: true });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), {
  wasi_snapshot_preview1: wasi.wasiImport,
});
process.exitCode = wasi.start(instance);
