import { ANY, isNumeric, isOpen, linesOf, listOf, NUMBER, REPEATED, single, type Word } from '../word.ts';

const MAX_SHAPES = 16;
const MAX_JOINED = 64 * 1024;

export function appendOutput(before: Word | undefined, more: Word): Word | undefined {
  if (before === undefined || more === '') return before;
  if (before === '') return more;
  const joinsList = more.includes(REPEATED) && !before.endsWith('\n');
  return isOpen(before) || isOpen(more) || joinsList || before.length > MAX_JOINED ? ANY : before + more;
}

/** Input that several commands read in turn, so that each may get any of its lines. */
export function sharedInput(stdin: Word | undefined): Word | undefined {
  if (stdin === undefined || stdin === '' || stdin.endsWith(`${REPEATED}\n`)) return stdin;
  const lines = [...new Set(linesOf(stdin))];
  return isOpen(stdin) || !stdin.endsWith('\n') || lines.length > MAX_SHAPES ? ANY : listOf(lines);
}

/** Output that covers each of the alternatives. */
export function eitherOutput(outputs: readonly Word[]): Word {
  const first = outputs[0] ?? '';
  if (outputs.length < 2 || outputs.every((output) => output === first)) return first;
  // Text without a final newline runs into whatever is printed next, which a list of lines cannot express.
  if (outputs.some((output) => isOpen(output) || (output !== '' && !output.endsWith('\n')))) return ANY;
  const lines = [...new Set(outputs.flatMap(linesOf))];
  const isNeverEmpty = outputs.every((output) => linesOf(output).some((line) => !line.endsWith(REPEATED)));
  if (lines.every((line) => isNumeric(single(line)))) return isNeverEmpty ? `${NUMBER}\n` : listOf([NUMBER]);
  const shapes = [...new Set(lines.map(single))];
  return shapes.length > MAX_SHAPES ? ANY : listOf(shapes);
}
