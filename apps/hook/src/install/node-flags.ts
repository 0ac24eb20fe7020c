import { spawnSync } from 'node:child_process';

/** They tune Node for a run of a few milliseconds. docs/architecture.md gives the reason for each. */
const WANTED = [
  '--no-rehash-snapshot',
  '--min-semi-space-size=2',
  '--semi-space-growth-factor=16',
  '--no-regexp-peephole-optimization',
  '--baseline-batch-compilation-threshold=98304',
  '--interrupt-budget=4000000',
  '--v8-pool-size=1',
  '--preserve-symlinks-main',
  '--no-global-search-paths',
  '--no-experimental-fetch',
  '--no-experimental-global-webcrypto',
  '--no-experimental-global-customevent',
];

/** Those that this Node takes. They differ between versions, and Node does not start with one that it lacks. */
export function nodeFlags(): string[] {
  const ask = (...args: string[]) => spawnSync(process.execPath, args, { env: {}, encoding: 'utf8', timeout: 20_000 });
  const listed = `${ask('--v8-options').stdout}\n${ask('--help').stdout}`;
  const names = new Set(listed.match(/(?<=^ {2}--(?:no-)?)(?!no-)[\w-]+/gm));
  const flags = WANTED.filter((flag) => names.has(flag.replace(/^--(?:no-)?|=.*/g, '')));
  const trial = ask(...flags, '--eval', '0');
  return trial.status === 0 && trial.stderr === '' ? flags : [];
}
