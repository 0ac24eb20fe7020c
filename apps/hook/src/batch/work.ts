// The main thread answers the parts of some work from the front, and helper threads from the back. It never waits for
// them, so a helper that is slow or has failed costs only its help.
import type { Answer } from './answers.ts';

const PART_LINES = 8;
const FRONT = 0;
const BACK = 1;

/** Lines that arrived together, each once. */
export interface Work {
  readonly id: number;
  /** Sorted, since like commands run the same code: each thread then warms up less of it, and keeps it in cache. */
  readonly lines: readonly string[];
  /** The part that each side took last. All threads see the same memory. */
  readonly ends: Int32Array;
}

/** What a helper made of one part. */
export interface Answered {
  readonly id: number;
  readonly part: number;
  readonly answers: readonly Answer[];
}

const partCount = (lines: readonly string[]): number => Math.ceil(lines.length / PART_LINES);

export function workOf(id: number, given: readonly string[]): Work {
  const lines = [...new Set(given)].sort();
  const ends = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  ends[BACK] = partCount(lines);
  return { id, lines, ends };
}

export function* partsFromFront({ lines, ends }: Work): Generator<number> {
  for (let part = 0; part < partCount(lines); part++) yield Atomics.store(ends, FRONT, part);
}

export function* partsFromBack({ ends }: Work): Generator<number> {
  const next = (): number => Atomics.sub(ends, BACK, 1) - 1;
  for (let part = next(); part > Atomics.load(ends, FRONT); part = next()) yield part;
}

export function linesIn({ lines }: Work, part: number): string[] {
  return lines.slice(part * PART_LINES, (part + 1) * PART_LINES);
}
