import type { FileKind, Host } from '../host.ts';
import { isKnown, type Word } from '../word.ts';
import { baseName, parentOf } from './path.ts';

/** After so many names in a row from one directory, listing it is cheaper than asking about each. */
const ASKED_SINGLY = 64;
/** Disks that fold case, accents or a final dot have no other spelling of such a name but by its case. */
const SIMPLE_NAME = /^[\w.-]*[\w-]$/;

/** What is on the real disk. Each path is asked about once. */
export class Kinds {
  /** Where the paths that have been followed lead, by the directory they start from. */
  private readonly leads = new Map<Word, Map<Word, Word>>();
  private readonly host: Host;
  private readonly known = new Map<string, FileKind | null>();
  private directory = '';
  private asked = 0;
  /** The directory's names in lower case, if all are simple. */
  private names: Set<string> | undefined;

  constructor(host: Host) {
    this.host = host;
  }

  at(path: Word): FileKind | undefined {
    let kind = this.known.get(path);
    if (kind === undefined) {
      kind = (isKnown(path) && this.mayExist(path) && this.host.kind(path)) || null;
      this.known.set(path, kind);
    }
    return kind ?? undefined;
  }

  leadsFrom(directory: Word): Map<Word, Word> {
    let leads = this.leads.get(directory);
    if (!leads) {
      leads = new Map();
      this.leads.set(directory, leads);
    }
    return leads;
  }

  private mayExist(path: string): boolean {
    if (path === '/') return true;
    const directory = parentOf(path);
    if (directory !== this.directory) {
      if (this.at(directory) === undefined) return false;
      this.directory = directory;
      this.asked = 0;
      this.names = undefined;
    }
    if (++this.asked === ASKED_SINGLY) {
      const names = this.host.entries(directory)?.map(({ name }) => name);
      if (names?.every((name) => SIMPLE_NAME.test(name))) this.names = new Set(names.map((name) => name.toLowerCase()));
    }
    if (!this.names) return true;
    const name = baseName(path);
    return !SIMPLE_NAME.test(name) || this.names.has(name.toLowerCase());
  }
}
