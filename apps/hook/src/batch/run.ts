import { printable } from '@safe-chains/core';
import { BAD_USAGE, exitOnOutputError } from '../cli/exit.ts';
import type { Answer } from './answers.ts';
import { type BatchOptions, batchArguments } from './arguments.ts';
import { batchEngine } from './engine.ts';
import { Helpers } from './helpers.ts';
import { readLines } from './input.ts';
import { restrainOptimiser } from './optimiser.ts';
import { linesIn, partsFromFront, workOf } from './work.ts';

/** A line that cannot be read gates, so the answers stay in step. */
function outputOf(answer: Answer, number: number): string {
  if (typeof answer === 'string') return answer;
  const reason = `Input line ${number} ${answer.problem}.`;
  return `${JSON.stringify({ decision: 'gate', level: answer.level, needs: [], reason, segments: [] })}\n`;
}

function print(text: string): void {
  if (process.stdout.write(text) || process.stdin.isPaused()) return;
  process.stdin.pause();
  process.stdout.once('drain', () => process.stdin.resume());
}

/** One verdict for each line of standard input. */
export async function runBatch(options: BatchOptions): Promise<void> {
  const engine = batchEngine(options);
  let helpers: Helpers | undefined;
  let count = 0;

  function answer(lines: readonly string[]): Map<string, Answer> {
    const work = workOf(count, lines);
    if (count === 0) {
      helpers?.awaitStart();
      restrainOptimiser();
    }
    helpers?.offer(work);
    const answerer = engine.answerer();
    const answers = new Map<string, Answer>();
    for (const part of partsFromFront(work)) {
      const ready = helpers?.answersTo(work, part);
      linesIn(work, part).forEach((line, index) => {
        answers.set(line, ready?.[index] ?? answerer(line));
      });
    }
    return answers;
  }

  await readLines({
    onBulk() {
      helpers ??= new Helpers(options);
    },
    onLines(lines) {
      const answers = answer(lines);
      print(lines.map((line) => outputOf(answers.get(line) as Answer, ++count)).join(''));
    },
  });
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
