import { type Analyser, type Call, isKnown, isPlural, type Word } from '@safe-chains/core/analyser';

const OLD_STYLE = /^[ctxrudzjJavpkmoOfC]+$/;

function useArchive(call: Call, role: 'read' | 'write' | 'edit', archive: Word): void {
  if (/^[^/]*:/.test(archive)) call.does('change-remote', 'uses an archive on another machine');
  else if (isPlural(archive) && role !== 'read') call.unknown('writes an archive whose name could stand for several');
  else call.use(role, archive);
}

export const tar: Analyser = (call, args) => {
  const operands = [...args.operands];
  // `tar czf out.tgz src`: the letters come first, and take their values from the words after them.
  const isOldStyle = args.options.every(({ position }) => position > 0) && args.dashes !== 0;
  const letters = isOldStyle ? (operands.shift() ?? '') : '';
  const archives = args.values('-f');
  const moves: { position: number; path: Word }[] = [];
  for (const letter of letters.match(/[fC]/g) ?? []) {
    const value = operands.shift() ?? '';
    if (letter === 'f') archives.push(value);
    else moves.push({ position: 0, path: value });
  }
  const taken = args.operands.length - operands.length;
  if (isOldStyle && (!OLD_STYLE.test(letters) || args.options.some(({ position }) => position < taken))) {
    call.unknown('has old-style options that are not understood');
    return;
  }
  for (const { names, position, values } of args.options) {
    if (names.includes('-C')) moves.push({ position: position - taken, path: values[0] ?? '' });
  }
  call.spend(moves.length * operands.length);
  /** Each `-C` holds for the operands after it, and starts from the one before. */
  const from = (position: number, path: Word): Word =>
    [...moves.filter((move) => move.position <= position).map((move) => move.path), path].reduce((base, next) =>
      next.startsWith('/') ? next : `${base}/${next}`,
    );
  const has = (letter: string) => letters.includes(letter) || args.has(`-${letter}`);
  const adds = has('r') || has('u');

  for (const archive of archives) useArchive(call, has('c') ? 'write' : adds ? 'edit' : 'read', archive);
  if (has('c') || adds || has('d')) {
    operands.forEach((path, index) => {
      // To bsdtar, `@file` is another archive to copy from.
      call.use('read-tree', from(index, path.replace(/^@/, '')));
    });
  }
  if (has('x') && has('O')) for (const member of operands) call.use('name-filter', member);
  if (has('x') && !has('O')) {
    const positions = new Set([...operands.keys(), Infinity]);
    for (const position of positions) call.use('write-into', from(position, '.'));
    for (const [index, member] of operands.entries()) {
      if (isKnown(member) && !/^\/|\.\.|[*?[]/.test(member)) call.use('write', from(index, member));
    }
  }
};
