import { ANY, type Analyser, type Call, isNumeric, isSecretVariable, type Word } from '@safe-chains/core/analyser';
import { Makefile } from './makefile.ts';
import { separately, taskFileText, useOverride, usePasted } from './recipes.ts';

const NAMES = ['GNUmakefile', 'makefile', 'Makefile'];
const MAX_TARGETS = 500;

/** What `%` stands for when the target fits the pattern. */
function stemOf(pattern: string, target: string): string | undefined {
  const [start = '', end] = pattern.split('%');
  if (end === undefined) return pattern === target ? '' : undefined;
  const fits = target.length > start.length + end.length && target.startsWith(start) && target.endsWith(end);
  return fits ? target.slice(start.length, target.length - end.length) : undefined;
}

function readRecipes(call: Call, makefile: Makefile, goals: readonly string[], isDryRun: boolean): void {
  const sharesShell = makefile.rules.some(({ targets }) => targets.includes('.ONESHELL'));
  const reached = new Set(goals);
  for (const target of reached) {
    const hasOwnRecipe = makefile.rules.some(({ targets, recipe }) => recipe.length > 0 && targets.includes(target));
    for (const { targets, prerequisites, recipe } of makefile.rules) {
      const stem = targets.map((each) => stemOf(each, target)).find((each) => each !== undefined);
      if (stem === undefined || (stem !== '' && hasOwnRecipe)) continue;
      const needed =
        makefile
          .expand(prerequisites)
          .replaceAll('%', stem)
          .match(/[^\s|]+/g) ?? [];
      if (reached.size < MAX_TARGETS) for (const each of needed) reached.add(each);
      const lines = recipe
        // A dry run still runs lines that start with `+`.
        .filter((line) => !isDryRun || /^[\s@-]*\+/.test(line))
        .flatMap((line) => makefile.expand(line, { '@': target, '*': stem || ANY }).split('\n'))
        // A variable that is not defined at the start of a line is usually a prefix such as `$(Q)`.
        .map((line) => line.replace(/^(?:[\s@+-]|\uFDD0(?=[a-z]))+/, ''));
      if (lines.length > 0) call.body(`the "${target}" target`, sharesShell ? lines.join('\n') : separately(lines));
    }
  }
}

/** Whether CMake or Autoconf wrote the Makefile, or is about to. Their `install` goes to a system folder by default. */
function isGenerated(call: Call): boolean {
  const file = call.text('Makefile');
  if (file.state === 'disk') return /CMAKE generated file|Generated from Makefile\.in/.test(file.text);
  return call.findUp('CMakeLists.txt', 'configure.ac', 'configure') !== undefined;
}

export const make: Analyser = (call, args) => {
  const overrides = new Map<string, Word>();
  const goals: Word[] = [];
  const isDryRun = args.has('--dry-run');
  call.does('run-project');
  for (const word of args.operands) {
    const [, name, operator, value = ''] = /^([^=]*?)\s?([:+?!]{0,3}=)(.*)$/s.exec(word) ?? [];
    if (name === undefined) {
      if (!isNumeric(word)) goals.push(word);
    } else if (operator === '!=' || !/^[\w.-]+$/.test(name)) call.unknown('has an assignment that runs a command');
    else {
      useOverride(call, name, value);
      overrides.set(name, value);
    }
  }
  if (goals.some((goal) => /^(?:un)?install/.test(goal)) && !isDryRun && !overrides.has('DESTDIR')) {
    const places = [...overrides].filter(([name]) => /^(?:prefix|bindir|libdir)$/i.test(name));
    for (const [, value] of places) call.use('format', value);
    if (places.length === 0 && isGenerated(call)) call.does('write-outside', 'installs the project on this machine');
  }
  for (const goal of goals) {
    usePasted(call, goal);
    // By custom, `print-%` echoes the variable, which may come from the environment.
    if (isSecretVariable(/^(?:print|echo|show)-([A-Z\d_]+)$/.exec(goal)?.[1] ?? ''))
      call.does('secrets', 'prints a credential');
    if (!isDryRun && !/\/|\.\w+$/.test(goal)) call.use('task', goal);
  }
  const given = args.values('--file');
  if (given.some((path) => path === '-')) call.unknown('runs a Makefile from its input');
  const makefile = new Makefile((path) => (path.includes(ANY) ? '' : taskFileText(call, path)), overrides);
  const usual = NAMES.filter((name) => call.text(name).state !== 'absent').slice(0, 1);
  for (const path of given.length > 0 ? given : usual) makefile.read(path);
  readRecipes(call, makefile, goals.length > 0 ? goals : [makefile.defaultGoal ?? ''], isDryRun);
};
