import type { Level, Verdict } from '@safe-chains/core';
import { situationOf } from '../cli/situation.ts';
import { verdictJson } from '../cli/verdict-json.ts';
import { stillHost } from '../runtime/still-host.ts';
import { loadSettings, type Settings } from '../settings/load.ts';
import type { BatchOptions } from './arguments.ts';
import { MAX_LINE } from './input.ts';

const MAX_PROJECTS = 64;

/** A line of output, or nothing for a blank line, or why the line cannot be read. */
export type Answer = string | { readonly level: Level; readonly problem: string };
export type Answerer = (line: string) => Answer;

interface Project {
  readonly level: Level;
  check(command: string): Verdict;
}

interface Where {
  readonly cwd?: string | null;
  readonly root?: string | null;
}

interface Row extends Where {
  readonly command: string;
}

function readRow(line: string): Row | string {
  if (line.length > MAX_LINE) return 'is longer than 4 MB';
  let row: Record<string, unknown> | null;
  try {
    row = JSON.parse(line);
  } catch {
    return 'is not valid JSON';
  }
  if (typeof row?.command !== 'string') return 'has no "command" string';
  if (typeof (row.cwd ?? '') !== 'string') return 'has a "cwd" that is not a string';
  return typeof (row.root ?? '') === 'string' ? (row as unknown as Row) : 'has a "root" that is not a string';
}

/** Its answers share one look at the disk and the settings. */
export function createAnswerer(options: BatchOptions): Answerer {
  const { level, ignoreRules, sessionId } = options;
  const host = stillHost();
  const byRoot = new Map<string | undefined, Settings>();
  const projects = new Map<string, Project>();

  function projectAt({ cwd, root }: Where): Project {
    const key = (cwd ?? root ?? null) === null ? '' : JSON.stringify([cwd, root]);
    const known = projects.get(key);
    if (known) return known;
    if (projects.size > MAX_PROJECTS) projects.clear();
    if (byRoot.size > MAX_PROJECTS) byRoot.clear();
    const situation = situationOf({ cwd: cwd ?? options.cwd, root: root ?? options.root, sessionId });
    const settings = byRoot.get(situation.root) ?? loadSettings({ root: situation.root, level, ignoreRules }, host);
    byRoot.set(situation.root, settings);
    const project = { level: settings.policy.level, check: settings.engine.checker(situation, settings.policy) };
    projects.set(key, project);
    return project;
  }

  return (line) => {
    const text = line.trim();
    if (text === '') return '';
    const row = readRow(text);
    if (typeof row === 'string') return { level: projectAt({}).level, problem: row };
    return `${JSON.stringify(verdictJson(projectAt(row).check(row.command)))}\n`;
  };
}
