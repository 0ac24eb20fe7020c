import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homeDirectory } from '../runtime/paths.ts';

export const USER_FILE = '~/.config/safe-chains.toml';
export const USER_RULES = '~/.config/safe-chains/rules';
export const DEFAULT_RULES = `${USER_RULES}/default.rules`;
export const PROJECT_FILE = '.safe-chains.toml';
export const PROJECT_RULES = '.codex/rules';

const MAX_BYTES = 1024 * 1024;

/** The path with `~` spelt out; undefined when it needs a home and there is none. */
export function expandHome(path: string): string | undefined {
  if (path !== '~' && !path.startsWith('~/')) return path;
  const home = homeDirectory();
  return home && home + path.slice(1);
}

/** The path as a person would write it. */
export function shortPath(path: string): string {
  const home = homeDirectory();
  return home && path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}

export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path.replace(/(?<=.)\/+$/, '');
  }
}

export function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    // A folder that cannot be searched may well hold the file, so reading it must be tried and fail.
    return (error as NodeJS.ErrnoException).code !== 'ENOTDIR';
  }
}

/** The text of a settings file; undefined if there is none. Throws, with the cause, if it is there and unreadable. */
export function readText(path: string): string | undefined {
  if (!exists(path)) return undefined;
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error('it is not a regular file');
  if (stats.size > MAX_BYTES) throw new Error('it is larger than 1 MB');
  const text = readFileSync(path, 'utf8');
  if (!text.startsWith('\uFFFD\uFFFD')) return text;
  // UTF-16, as PowerShell writes.
  const bytes = readFileSync(path);
  return (bytes[0] === 0xfe ? bytes.swap16() : bytes).toString('utf16le');
}

export function rulesFilesIn(directory: string): string[] {
  const names = exists(directory) ? readdirSync(directory) : [];
  return names
    .filter((name) => name.endsWith('.rules') && !name.startsWith('.'))
    .sort()
    .map((name) => `${directory}/${name}`);
}

/** Replaces a file in one step, through any link and keeping its mode. A new one is private. */
export function writeText(link: string, text: string): void {
  const path = realPath(link);
  // Threads share a process id.
  const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  mkdirSync(path.slice(0, path.lastIndexOf('/')), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, text, { mode: statSync(path, { throwIfNoEntry: false })?.mode ?? 0o600 });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
