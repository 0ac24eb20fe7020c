#!/usr/bin/env node
import { hookArguments } from './hook/arguments.ts';
import { loadChunk } from './runtime/chunks.ts';
import { openCodeCache } from './runtime/code-cache.ts';

const argv = process.argv.slice(2);
const hook = hookArguments(argv);
if (hook) {
  const cache = openCodeCache();
  (cache.load(`${__dirname}/hook.cjs`) as typeof import('./chunks/hook.ts')).runHook(hook);
  cache.save();
  // All the work was synchronous, and Node's orderly shutdown takes longer than a verdict.
  (process as { reallyExit?(code: number): void }).reallyExit?.(Number(process.exitCode ?? 0));
} else if (!argv.includes('--batch') || !loadChunk<typeof import('./chunks/batch.ts')>('batch').startsBatch(argv))
  loadChunk<typeof import('./chunks/cli.ts')>('cli').runCli(argv);
