import { readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

export const MAX_LINE = 4 << 20;
/** So much at once comes from a file or a bulk writer, and not from a program that waits for each answer. */
const BULK = 32 << 10;
const MAX_GROUP = 1 << 20;
/** How long more input is awaited after a bulk of it. */
const PAUSE_MS = 20;

export interface Listener {
  /** Many lines are on their way. */
  onBulk(): void;
  onLines(lines: readonly string[]): void;
}

/** Node takes some milliseconds to load its streams, so the first bytes are read without them where that works. */
function firstBytes(): Buffer | undefined {
  const buffer = Buffer.allocUnsafe(BULK);
  try {
    return buffer.subarray(0, readSync(0, buffer));
  } catch {
    return undefined;
  }
}

/** Hands over the lines of standard input, in groups of those that arrive together. */
export async function readLines({ onBulk, onLines }: Listener): Promise<void> {
  const decoder = new StringDecoder();
  let unfinished = '';
  let fresh = '';
  let pause: NodeJS.Timeout | undefined;

  function handOver(): void {
    const lines = fresh.split('\n');
    fresh = '';
    // A line that is already too long is not kept whole.
    lines[0] = unfinished.length > MAX_LINE ? unfinished : unfinished + lines[0];
    unfinished = lines.pop() as string;
    if (lines.length > 0) onLines(lines);
  }

  function take(bytes: Buffer): void {
    clearTimeout(pause);
    fresh += decoder.write(bytes);
    const isBulk = Math.max(fresh.length, bytes.length) >= BULK;
    if (isBulk) onBulk();
    if (isBulk && fresh.length < MAX_GROUP) pause = setTimeout(handOver, PAUSE_MS);
    else handOver();
  }

  const first = firstBytes();
  if (first?.length === 0) return;
  if (first) take(first);
  await new Promise((resolve, reject) => {
    process.stdin.on('data', take).on('end', resolve).on('error', reject);
    pause?.refresh();
  });
  clearTimeout(pause);
  fresh += `${decoder.end()}\n`;
  handOver();
}
