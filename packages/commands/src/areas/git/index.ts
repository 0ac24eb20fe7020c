import type { Area } from '@safe-chains/core/analyser';
import { alias, config } from './config.ts';
import { runsHooks } from './hooks.ts';
import { apply, patch } from './patches.ts';
import { catFile, contents, diff, grep, listFiles, log, subversion } from './reading.ts';
import { branch, refs, revList, revParse } from './refs.ts';
import { clone, fetch, push, remotes } from './remotes.ts';
import { add, checkout, clean, commit, foreach, move, remove, restore, stash } from './working-tree.ts';

export const analysers: Area['analysers'] = {
  add,
  alias,
  apply,
  branch,
  catFile,
  checkout,
  clean,
  clone,
  commit,
  config,
  contents,
  diff,
  fetch,
  foreach,
  grep,
  hooks: runsHooks,
  listFiles,
  log,
  move,
  patch,
  push,
  refs,
  remotes,
  remove,
  restore,
  revList,
  revParse,
  stash,
  subversion,
};
