import { workerData } from 'node:worker_threads';
import { batchEngine } from '../batch/engine.ts';
import type { HelperData } from '../batch/helpers.ts';
import { type Answered, linesIn, MAX_HELD, partsFromBack, sizeOf, type Work } from '../batch/work.ts';

const { options, port, started } = workerData as HelperData;
const engine = batchEngine(options);
port.on('message', (work: Work) => {
  const answerer = engine.answerer();
  let held = 0;
  for (const part of partsFromBack(work)) {
    const answered: Answered = { id: work.id, part, answers: linesIn(work, part).map(answerer) };
    port.postMessage(answered);
    held += sizeOf(answered.answers);
    if (held > MAX_HELD) break;
  }
});
Atomics.store(started, 0, 1);
Atomics.notify(started, 0);
