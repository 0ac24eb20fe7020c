#!/usr/bin/env node
import { hookArguments } from './hook/arguments.ts';
import { loadChunk } from './runtime/chunks.ts';
import { openCodeCache } from './runtime/code-cache.ts';

const argv = process.argv.slice(2);
const hook = hookArguments(argv);
if (hook) {
  const cache = openCodeCache();
  const chunk = `${__dirname}/hook.cjs`;
  const { wasLong } = (cache.load(chunk) as typeof import('./chunks/hook.ts')).runHook(hook);
  // V8 notes in a cache which functions grew hot, and would compile them to machine code in every later run.
  cache.save(wasLong ? chunk : undefined);
  // All the work was synchronous, and Node's orderly shutdown takes longer than a verdict. Later versions can
  // hang on this short cut, when a background compiler is waiting for a garbage collection.
  if (process.versions.node.startsWith('20.'))
    (process as { reallyExit?(code: number): void }).reallyExit?.(Number(process.exitCode ?? 0));
} else if (!argv.includes('--batch') || !loadChunk<typeof import('./chunks/batch.ts')>('batch').startsBatch(argv))
  loadChunk<typeof import('./chunks/cli.ts')>('cli').runCli(argv);
