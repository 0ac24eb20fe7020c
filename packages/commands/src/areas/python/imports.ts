import { type Call, quote, type Word } from '@safe-chains/core/analyser';
import { wasChanged } from '../../changed.ts';
import { STANDARD_MODULES } from '../python-tools/standard-modules.ts';

/** Importing these does something by itself. */
const ACTS_ON_IMPORT = /^(?:antigravity|idlelib|turtledemo|test)(?:\.|$)|(?:^|\.)__main__$/;

/** Where the code's imports come from. Python looks in the working directory first, even for its own modules. */
export class Imports {
  /** Directories that the code adds to the module path. */
  readonly directories = new Set<Word>();
  private readonly call: Call;
  private readonly script: Word | undefined;
  private readonly modules = new Set<string>();

  constructor(call: Call, script: Word | undefined) {
    this.call = call;
    this.script = script === '-' || script === '/dev/stdin' ? undefined : script;
  }

  mention(module: string): void {
    this.modules.add(module);
  }

  /** Comes after the code's other effects, since it may write a module before importing it. */
  report(): void {
    const { call, script } = this;
    const first = script === undefined ? '.' : script.replace(/[^/]*$/, '.');
    const directories = [first, ...this.directories, ...(call.env('PYTHONPATH')?.split(':') ?? [])];
    for (const module of this.modules) {
      const isNew = directories.some((directory) => this.isChanged(directory, module));
      if (isNew) call.unknown(`imports ${quote(module)}, which the line changed before`);
      if (ACTS_ON_IMPORT.test(module)) call.unknown(`imports ${quote(module)}, which starts a program`);
    }
    for (const directory of this.directories) call.use('run', directory);
    if (call.place(first) === 'project') call.use('run', first);
    else call.use('run', call.root !== undefined && !this.mayShadow(first) ? call.root : first);
  }

  private isChanged(directory: Word, module: string): boolean {
    if (!this.call.hasChangedFiles) return false;
    const parts = module.split('.');
    return parts.some((_, index) => {
      const path = `${directory}/${parts.slice(0, index + 1).join('/')}`;
      return [`${path}.py`, `${path}.pyc`, `${path}/__init__.py`].some((file) => wasChanged(this.call.text(file)));
    });
  }

  /** Whether a file in a directory outside the project could be loaded in place of a module. */
  private mayShadow(directory: Word): boolean {
    const { call } = this;
    if (call.resolve(directory) === undefined) return true;
    const names = new Set([...STANDARD_MODULES, ...[...this.modules].map((module) => module.split('.')[0] as string)]);
    const isModule = (name: string) =>
      /\.(?:pyc?|so)$/.test(name) || call.kind(`${directory}/${name}/__init__.py`) !== undefined;
    const isOnDisk = (call.entries(directory) ?? []).some(({ name }) => {
      const stem = name.split('.')[0] as string;
      return names.has(stem) && (isModule(name) || (name === stem && !STANDARD_MODULES.has(stem)));
    });
    return isOnDisk || [...names].some((name) => this.isChanged(directory, name));
  }
}
