// The main thread answers the parts of some work from the front, and helper threads from the back. It never waits for
// them, so a helper that is slow or has failed costs only its help.
import type { Answer } from './answers.ts';

/** The most output that one thread makes for one piece of work, all of which is held until it is done. */
export const MAX_HELD = 8 << 20;
const PART_LINES = 8;
/** A misreading would only change the order of the work. */
const PLACE = /"(?:cwd|root)": ?"[^"]*/g;
const FRONT = 0;
const BACK = 1;

/** Lines that arrived together, each once. */
export interface Work {
  readonly id: number;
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

/**
 * A project's lines stay together, as only a few projects are kept open. They are sorted, since like commands run the
 * same code: each thread then warms up less of it, and keeps it in cache.
 */
function inWorkingOrder(lines: Iterable<string>): string[] {
  const byPlace = new Map<string, string[]>();
  for (const line of lines) {
    const place = line.match(PLACE)?.join() ?? '';
    if (!byPlace.get(place)?.push(line)) byPlace.set(place, [line]);
  }
  return [...byPlace.values()].flatMap((each) => each.sort());
}

export function workOf(id: number, given: readonly string[]): Work {
  const lines = inWorkingOrder(new Set(given));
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

/** Leaves the helpers no more parts to take. */
export function abandon({ ends }: Work): void {
  Atomics.store(ends, BACK, 0);
}

export function sizeOf(answers: readonly Answer[]): number {
  return answers.reduce((size, answer) => size + (typeof answer === 'string' ? answer.length : 0), 0);
}

export function linesIn({ lines }: Work, part: number): string[] {
  return lines.slice(part * PART_LINES, (part + 1) * PART_LINES);
}
