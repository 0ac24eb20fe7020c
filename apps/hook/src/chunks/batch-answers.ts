export { createAnswerer } from '../batch/answers.ts';
