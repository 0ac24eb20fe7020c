import type { Call, Word } from '@safe-chains/core/analyser';
import { manifestText } from '../../changed.ts';

export interface Manifest {
  readonly directory: string;
  readonly name?: string;
  readonly scripts: ReadonlyMap<string, string>;
  readonly fields: Readonly<Record<string, unknown>>;
}

/** Settings that choose the shell, the plugins or the registry that a package manager uses. */
const SETTINGS = ['.npmrc', '.yarnrc', '.yarnrc.yml', '.pnpmfile.cjs', 'pnpm-workspace.yaml', 'bunfig.toml'];

export function recordOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

export function ownText(call: Call, path: Word): string | undefined {
  return manifestText(call, path, 'depends on');
}

function strictJson(text: string): Record<string, unknown> | undefined {
  try {
    return recordOf(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function withoutExtras(text: string): string {
  const strip = (source: string, extra: RegExp): string => source.replace(extra, (_, quoted = '') => quoted);
  return strip(strip(text, /("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\//g), /("(?:\\.|[^"\\])*")|,(?=\s*[}\]])/g);
}

/** Reads JSON that may have comments and trailing commas. What cannot be read has no fields. */
export function parseJson(text: string): Record<string, unknown> {
  return strictJson(text) ?? strictJson(withoutExtras(text)) ?? {};
}

export function manifestIn(call: Call, directory: string): Manifest | undefined {
  const text = ownText(call, `${directory}/package.json`);
  if (text === undefined) return undefined;
  const fields = parseJson(text);
  const scripts = Object.entries(recordOf(fields.scripts)).filter(([, body]) => typeof body === 'string');
  const name = typeof fields.name === 'string' ? fields.name : undefined;
  return { directory, name, scripts: new Map(scripts as [string, string][]), fields };
}

/** The directory and those above it, up to the project's root. */
export function ancestorsOf(call: Call, directory: string | undefined): string[] {
  const ancestors: string[] = [];
  for (let each = directory; each; each = each.slice(0, each.lastIndexOf('/'))) {
    ancestors.push(each);
    if (each === call.root) break;
  }
  return ancestors;
}

export function nearestManifest(call: Call): Manifest | undefined {
  const directories = ancestorsOf(call, call.cwd);
  if (call.hasChangedFiles)
    for (const directory of directories) for (const name of SETTINGS) ownText(call, `${directory}/${name}`);
  for (const directory of directories) {
    const manifest = manifestIn(call, directory);
    if (manifest) return manifest;
  }
  return undefined;
}

export function binsOf(call: Call, directory: string | undefined): string[] {
  return ancestorsOf(call, directory).map((each) => `${each}/node_modules/.bin`);
}

/** The path of a program that the project has installed. */
export function localProgram(call: Call, name: Word, directory = call.cwd): string | undefined {
  if (!/^\w[\w.-]*$/.test(name)) return undefined;
  const paths = binsOf(call, directory).map((bin) => `${bin}/${name}`);
  return paths.find((path) => call.kind(path) !== undefined);
}

/** Looks inside a script, and inside those that run before and after it. */
export function readScript(
  call: Call,
  { directory, scripts }: Manifest,
  name: string,
  args: readonly Word[] = [],
): void {
  for (const each of [`pre${name}`, name, `post${name}`]) {
    const body = scripts.get(each);
    if (body === undefined) continue;
    const own = each === name ? args : [];
    call.body(`the "${each}" script in package.json`, own.length > 0 ? `${body} "$@"` : body, {
      cwd: directory,
      bins: binsOf(call, directory),
      args: ['sh', ...own],
    });
  }
}
