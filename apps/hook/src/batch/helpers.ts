import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { Answer } from './answers.ts';
import type { BatchOptions } from './arguments.ts';
import type { Answered, Work } from './work.ts';

/** Each costs the memory of a whole engine, and must warm up by itself. */
const MAX_HELPERS = 3;
const MAX_START_MS = 200;

export interface HelperData {
  readonly options: BatchOptions;
  /** Carries `Work` in, and what is `Answered` out. */
  readonly port: MessagePort;
  /** Becomes 1 when the thread has started. */
  readonly started: Int32Array;
}

/** Under a tight `ulimit`, another thread could end the whole process, or use up its file descriptors. */
function isRationed(): boolean {
  try {
    const limits = readFileSync('/proc/self/limits', 'utf8');
    return /^Max (?:(?:address space|data size) +\d|(?:processes|open files) +\d{1,3} )/m.test(limits);
  } catch {
    return false;
  }
}

function startHelper(options: BatchOptions): Omit<HelperData, 'options'> | undefined {
  const { port1, port2 } = new MessageChannel();
  const started = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const workerData: HelperData = { options, port: port2, started };
  // As much stack as the main thread, so that code nested too deeply to follow is so for both.
  const resourceLimits = { stackSizeMb: 1.15 };
  try {
    new Worker(`${__dirname}/batch-helper.cjs`, { workerData, transferList: [port2], resourceLimits })
      .on('error', () => {})
      .unref();
    return { port: port1, started };
  } catch {
    return undefined;
  }
}

/** Threads that answer lines ahead of the main one, on the processors that it leaves free. */
export class Helpers {
  private readonly threads: readonly Omit<HelperData, 'options'>[];
  private readonly received = new Map<number, readonly Answer[]>();

  constructor(options: BatchOptions) {
    const length = isRationed() ? 0 : Math.min(availableParallelism() - 1, MAX_HELPERS);
    this.threads = Array.from({ length }, () => startHelper(options)).filter((thread) => thread !== undefined);
  }

  awaitStart(): void {
    for (const { started } of this.threads) Atomics.wait(started, 0, 0, MAX_START_MS);
  }

  offer(work: Work): void {
    this.received.clear();
    for (const { port } of this.threads) port.postMessage(work);
  }

  /** Undefined unless a helper has finished that part. */
  answersTo(work: Work, part: number): readonly Answer[] | undefined {
    for (const { port } of this.threads) {
      for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) {
        const answered = next.message as Answered;
        if (answered.id === work.id) this.received.set(answered.part, answered.answers);
      }
    }
    return this.received.get(part);
  }
}
