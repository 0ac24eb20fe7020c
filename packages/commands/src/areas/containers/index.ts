import type { Area } from '@safe-chains/core/analyser';
import {
  bake,
  build,
  buildArguments,
  composeRun,
  copy,
  exec,
  imageQuery,
  reports,
  run,
  transportQuery,
} from './docker.ts';
import { composeConfig, composeUp, inspect } from './environment.ts';
import { configView, created, described, podExec, resources } from './kubectl.ts';

export const analysers: Area['analysers'] = {
  bake,
  build,
  buildArguments,
  composeConfig,
  composeRun,
  composeUp,
  configView,
  copy,
  created,
  described,
  exec,
  imageQuery,
  inspect,
  podExec,
  reports,
  resources,
  run,
  transportQuery,
};
