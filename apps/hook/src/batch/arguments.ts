import { type Level, levelNamed } from '@safe-chains/core';
import type { SituationOptions } from '../cli/situation.ts';

export interface BatchOptions extends SituationOptions {
  readonly level?: Level | undefined;
  readonly ignoreRules?: boolean | undefined;
}

/** Reads the usual forms of a `--batch` line without loading the full option parser. Undefined for any other. */
export function batchArguments(argv: readonly string[]): BatchOptions | undefined {
  const found: { -readonly [Key in keyof BatchOptions]: BatchOptions[Key] } = {};
  for (let at = 0; at < argv.length; at++) {
    const word = argv[at];
    if (word === '--batch') continue;
    if (word === '--ignore-rules') {
      found.ignoreRules = true;
      continue;
    }
    const value = argv[++at];
    if (value === undefined || value.startsWith('-')) return undefined;
    if (word === '--cwd') found.cwd = value;
    else if (word === '--root') found.root = value;
    else if (word === '--session-id') found.sessionId = value;
    else if (word === '--level' && levelNamed(value)) found.level = levelNamed(value);
    else return undefined;
  }
  return argv.includes('--batch') ? found : undefined;
}
