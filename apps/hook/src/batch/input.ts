import { readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

export const MAX_LINE = 4 << 20;
/** So much at once comes from a file or a bulk writer, and not from a program that waits for each answer. */
const BULK = 32 << 10;
const MAX_GROUP = 1 << 20;
/** How long more input is awaited after a bulk of it. */
const PAUSE_MS = 20;

/** Node takes some milliseconds to load its streams, so the first bytes are read without them where that works. */
function firstBytes(): Buffer | undefined {
  const buffer = Buffer.allocUnsafe(BULK);
  try {
    return buffer.subarray(0, readSync(0, buffer));
  } catch {
    return undefined;
  }
}

function isSoon(arrival: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PAUSE_MS, false);
    const arrived = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    arrival.then(arrived, arrived);
  });
}

/** The lines of standard input, in groups of those that arrive together. `onBulk` gives early word of many. */
export async function* groupsOfLines(onBulk: () => void): AsyncGenerator<string[]> {
  const decoder = new StringDecoder();
  let unfinished = '';
  let fresh = '';

  function wholeLines(): string[] {
    const lines = fresh.split('\n');
    fresh = '';
    // A line that is already too long is not kept whole.
    lines[0] = unfinished.length > MAX_LINE ? unfinished : unfinished + lines[0];
    unfinished = lines.pop() as string;
    return lines;
  }

  const first = firstBytes();
  if (first?.length === 0) return;
  let chunks: AsyncIterator<Buffer> | undefined;
  for (let bytes: Buffer | undefined = first ?? Buffer.alloc(0); bytes; ) {
    fresh += decoder.write(bytes);
    const isBulk: boolean = Math.max(fresh.length, bytes.length) >= BULK;
    if (isBulk) onBulk();
    chunks ??= process.stdin[Symbol.asyncIterator]();
    const next: Promise<IteratorResult<Buffer>> | undefined =
      isBulk && fresh.length < MAX_GROUP ? chunks.next() : undefined;
    if (!next || !(await isSoon(next))) yield wholeLines();
    bytes = (await (next ?? chunks.next())).value;
  }
  fresh += `${decoder.end()}\n`;
  yield wholeLines();
}
