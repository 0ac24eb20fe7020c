import type { Call } from '@safe-chains/core/analyser';
import { manifestText } from '../../changed.ts';

/** Files in which a hook manager is told what to run. */
const SETTINGS = `.pre-commit-config.yaml .pre-commit-config.yml prek.toml lefthook.yml lefthook.yaml lefthook.toml
lefthook.json .lefthook.yml lefthook-local.yml .overcommit.yml .lintstagedrc .lintstagedrc.json .lintstagedrc.yml
.lintstagedrc.yaml .lintstagedrc.js .lintstagedrc.cjs .lintstagedrc.mjs lint-staged.config.js lint-staged.config.cjs
lint-staged.config.mjs`;

/** Hooks are the project's own only as long as the line has not rewritten them. */
export function runsHooks(call: Call): void {
  if (!call.hasChangedFiles) return;
  for (const name of SETTINGS.split(/\s/)) {
    const path = call.findUp(name);
    if (path !== undefined && call.kind(path) !== undefined) manifestText(call, path, 'may run hooks from');
  }
}
