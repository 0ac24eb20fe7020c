export { runBatch, startsBatch } from '../batch/run.ts';
