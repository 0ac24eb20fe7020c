import { once } from 'node:events';
import { printable } from '@safe-chains/core';
import { BAD_USAGE, exitOnOutputError } from '../cli/exit.ts';
import type { Answer } from './answers.ts';
import { type BatchOptions, batchArguments } from './arguments.ts';
import { batchEngine } from './engine.ts';
import { Helpers } from './helpers.ts';
import { groupsOfLines } from './input.ts';
import { restrainOptimiser } from './optimiser.ts';
import { abandon, linesIn, MAX_HELD, partsFromFront, sizeOf, workOf } from './work.ts';

const SPLIT_INTO = 32;
const PRINTED_AT_ONCE = 64 << 10;

/** A line that cannot be read gates, so the answers stay in step. */
function outputOf(answer: Answer, number: number): string {
  if (typeof answer === 'string') return answer;
  const reason = `Input line ${number} ${answer.problem}.`;
  return `${JSON.stringify({ decision: 'gate', level: answer.level, needs: [], reason, segments: [] })}\n`;
}

async function print(text: string): Promise<void> {
  if (text !== '' && !process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** One verdict for each line of standard input. */
export async function runBatch(options: BatchOptions): Promise<void> {
  const engine = batchEngine(options);
  let helpers: Helpers | undefined;
  let works = 0;
  let printed = 0;

  /** Undefined when the answers are too large to hold at once. */
  function answersTo(lines: readonly string[]): Map<string, Answer> | undefined {
    const work = workOf(works++, lines);
    if (work.id === 0) {
      helpers?.awaitStart();
      restrainOptimiser();
    }
    helpers?.offer(work);
    const answerer = engine.answerer();
    const byLine = new Map<string, Answer>();
    let held = 0;
    for (const part of partsFromFront(work)) {
      if (held > MAX_HELD) {
        abandon(work);
        return undefined;
      }
      const own = linesIn(work, part);
      const answers = helpers?.answersTo(work, part) ?? own.map(answerer);
      own.forEach((line, index) => {
        byLine.set(line, answers[index] as Answer);
      });
      held += sizeOf(answers);
    }
    return byLine;
  }

  async function answer(lines: readonly string[]): Promise<void> {
    const answers = answersTo(lines);
    if (!answers) {
      const count = Math.ceil(lines.length / SPLIT_INTO);
      for (let at = 0; at < lines.length; at += count) await answer(lines.slice(at, at + count));
      return;
    }
    let text = '';
    for (const line of lines) {
      text += outputOf(answers.get(line) as Answer, ++printed);
      if (text.length < PRINTED_AT_ONCE) continue;
      await print(text);
      text = '';
    }
    await print(text);
  }

  const startHelpers = (): void => {
    helpers ??= new Helpers(options);
  };
  for await (const lines of groupsOfLines(startHelpers)) if (lines.length > 0) await answer(lines);
  engine.saveCode();
}

/** Runs a `--batch` line of a usual form to its end. False for any other command line. */
export function startsBatch(argv: readonly string[]): boolean {
  const options = batchArguments(argv);
  if (!options) return false;
  runBatch(options).catch((error: Error) => {
    process.stderr.write(`safe-chains: ${printable(error.message)}\n`);
    process.exitCode = BAD_USAGE;
  });
  exitOnOutputError();
  return true;
}
