import {
  type Analyser,
  type Call,
  isKnown,
  isPattern,
  isPlural,
  NAME,
  type Word,
  withoutEndSlashes,
} from '@safe-chains/core/analyser';
import { runsHooks } from './hooks.ts';
import { filesOf, pathspecOf, readPathspec, topOf } from './pathspecs.ts';

/** Variables with which hook managers are told to stand down. */
const HOOK_SWITCHES = 'HUSKY HUSKY_SKIP_HOOKS SKIP LEFTHOOK LEFTHOOK_EXCLUDE OVERCOMMIT_DISABLE SKIP_SIMPLE_GIT_HOOKS';

const FILE_NAME = /\.(?!x$)[a-zA-Z]{1,5}$|(?:^|\/)(?:[A-Z][a-z]+file|LICENSE|README)$/;

export function skipsHooks(call: Call): void {
  const name = HOOK_SWITCHES.split(' ').find((each) => call.env(each) !== undefined);
  if (name) call.does('skip-checks', `runs with ${name} set, which skips git's hooks`);
}

export const add: Analyser = (call, args) => {
  for (const word of args.operands) readPathspec(call, word);
  if (!args.has('--force')) return;
  // Force takes ignored files too, and that is where secrets usually are.
  for (const word of args.operands.length > 0 ? args.operands : [':/']) {
    const pathspec = pathspecOf(call, word);
    if (pathspec) call.use('read-tree', filesOf(pathspec));
  }
};

export const commit: Analyser = (call, args) => {
  add(call, args);
  skipsHooks(call);
  runsHooks(call);
};

export const remove: Analyser = (call, args) => {
  if (args.has('--force') && !args.has('--cached', '--dry-run'))
    call.does('discard-work', 'deletes files that may hold uncommitted changes');
  if (args.has('--cached', '--dry-run')) return;
  const pathspecs = args.operands.flatMap((word) => pathspecOf(call, word) ?? []);
  const isEverything = (path: Word): boolean => path === '*' || call.resolve(path) === (topOf(call) ?? call.root);
  if (pathspecs.length === 0 || pathspecs.some(({ path }) => isEverything(path))) {
    call.does('discard-work', 'deletes every tracked file');
  } else for (const pathspec of pathspecs) call.use(args.has('-r') ? 'delete-tree' : 'delete', filesOf(pathspec));
};

export const move: Analyser = (call, { operands }) => {
  const target = operands.at(-1) ?? '';
  const sources = operands.slice(0, -1);
  if (isPlural(target)) call.unknown('moves files to a place that the line does not settle');
  const isFolder = sources.length > 1 || target.endsWith('/') || call.kind(target) === 'directory';
  for (const source of sources) {
    const name = withoutEndSlashes(source).replace(/^.*\//, '');
    call.copies(source, isFolder || isPlural(source) ? `${target}/${name}` : target, 'move');
  }
};

function overwrite(call: Call, words: readonly Word[]): void {
  call.does('discard-work', 'overwrites uncommitted changes');
  for (const word of words) {
    const pathspec = pathspecOf(call, word);
    if (pathspec) call.use('format', filesOf(pathspec));
  }
}

/** Git reads a lone word as a branch when there is one of that name, and otherwise as a path. */
function couldBePath(call: Call, word: Word): boolean {
  if (isPattern(word) || /^[:./]|[*?[\\]|\/[./]|\/$|^[^{]* /.test(word)) return true;
  if (!isKnown(word)) return !word.includes(NAME) && !/^[\w/-]+[\uFDD2\uFDD4]/.test(word);
  const isAbsent = call.kind(word) === undefined && call.text(word).state === 'absent';
  // A deleted file can be checked out too.
  if (isAbsent && !FILE_NAME.test(word)) return false;
  const gitDirectory = `${topOf(call)}/.git`;
  const packed = call.text(`${gitDirectory}/packed-refs`);
  const isPacked = 'text' in packed && packed.text.includes(` refs/heads/${word}\n`);
  return !isPacked && call.kind(`${gitDirectory}/refs/heads/${word}`) !== 'file';
}

export const checkout: Analyser = (call, args) => {
  const { operands, dashes } = args;
  const [first] = operands;
  if (dashes !== undefined) {
    if (operands.length > Math.min(dashes, 1)) overwrite(call, operands.slice(Math.min(dashes, 1)));
  } else if (operands.length > 1) overwrite(call, operands);
  else if (first !== undefined && !args.has('-b', '-B', '--orphan') && couldBePath(call, first)) {
    overwrite(call, operands);
  }
};

export const restore: Analyser = (call, args) => {
  if (!args.has('--staged') || args.has('--worktree')) overwrite(call, args.operands);
};

export const clean: Analyser = (call, args) => {
  const last = args.options.findLast(({ names }) => names.includes('--dry-run') || names.includes('--no-dry-run'));
  const needsNoForce = args.values('-c').some((setting) => /^clean\.requireforce=/i.test(setting));
  if (last?.names.includes('--dry-run')) call.does('read');
  else if (args.has('--force') || needsNoForce) call.does('rail:git-clean');
  else call.does('discard-work', 'deletes untracked files if git is set up to need no force');
};

export const stash: Analyser = (call, { operands, dashes }) => {
  if (operands.length > 0 && dashes !== 0) call.unknown('has a subcommand that is not known');
};

/** Submodules lie below the working directory, so a path that is safe from here is safe from each of them. */
export const foreach: Analyser = (call, { operands }) => {
  const [first = '', ...rest] = operands;
  call.shell(rest.length > 0 ? `${first} "$@"` : first, ['git', ...rest]);
};
