import { openCodeCache } from '../runtime/code-cache.ts';
import type { Answerer } from './answers.ts';
import type { BatchOptions } from './arguments.ts';

/** One thread's engine. It is loaded when it is first needed, from a code cache apart from the hook's. */
export function batchEngine(options: BatchOptions): { answerer(): Answerer; saveCode(): void } {
  const { load, save } = openCodeCache('.batch');
  const chunk = () => load(`${__dirname}/batch-answers.cjs`) as typeof import('../chunks/batch-answers.ts');
  return { answerer: () => chunk().createAnswerer(options), saveCode: save };
}
