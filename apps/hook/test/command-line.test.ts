import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from './support/sandbox.ts';

test.each([
  [['ls'], 0],
  [['touch /srv/x'], 1],
  [['rm -rf /'], 1],
  [[''], 1],
  [['--level', 'reader', 'touch x'], 1],
  [['--level', ' Editor', 'touch x'], 0],
  [['--cwd', '/srv', '--root', '/srv/app', 'cat x'], 1],
  [['--cwd', '/srv/app', 'cat x'], 0],
])('%j is silent and exits %i', (args, status) => {
  expect(sandbox().run(args)).toMatchObject({ status, stdout: '', stderr: '' });
});

test.each([
  [['--level', 'raeder', 'ls'], 'Did you mean reader?'],
  [['--explian', 'ls'], 'Did you mean --explain?'],
  [['--explain'], 'Usage'],
  [['ls', '-la'], 'unknown option'],
  [['--dry-run', 'config', 'set', 'level', 'yolo'], "put 'config' first"],
  [['--batch', 'ls'], 'unexpected argument'],
  [['--batch', '--setup'], 'cannot be used with'],
])('%j is bad usage', (args, message) => {
  expect(sandbox().run(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test.each(['--', '--explain', '--suggest'])("after %s, a subcommand's name is a line to judge", (flag) => {
  const { run, path } = sandbox({ '.safe-chains.toml': 'level = "yolo"' });
  expect(run([flag, 'trust']).stdout).not.toContain('Trusted');
  expect(existsSync(path('~/.config/safe-chains.toml'))).toBe(false);
  expect(run([flag, 'ls']).status).toBe(0);
});

test('the root is the git root above the working directory', () => {
  const { run, path } = sandbox({ 'src/a.ts': '' });
  expect(run(['cat ../README.md'], { cwd: path('src') }).status).toBe(0);
});

test('--explain shows each command, and colours only when asked to', () => {
  const { run } = sandbox();
  const line = 'cat a.txt && touch /srv/x';
  const { stdout, status } = run(['--explain', line]);
  expect(status).toBe(1);
  expect(stdout).toContain('✓ cat a.txt\n    reads a.txt (read)\n? touch /srv/x\n');
  expect(stdout).toContain('needs write-outside');
  expect(run(['--explain', line], { env: { FORCE_COLOR: '1' } }).stdout).toContain('\x1b[32m✓');
});

test('--explain keeps control characters as text', () => {
  const { stdout } = sandbox().run(['--explain', "touch '/srv/\x1b[2J\nApproved.'"]);
  expect(stdout).not.toContain('\x1b');
  expect(stdout).not.toMatch(/^Approved/m);
});

test('--json escapes the controls that JSON allows raw', () => {
  const line = "touch '/srv/\x9b2J\u202e'";
  const { stdout } = sandbox().run(['--json', line]);
  expect(stdout.trim()).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  expect(JSON.parse(stdout).segments[0].text).toBe(line);
});

test('--json gives the verdict', () => {
  expect(JSON.parse(sandbox().run(['--explain', '--json', 'touch /srv/x']).stdout)).toMatchObject({
    decision: 'gate',
    level: 'developer',
    needs: ['write-outside'],
    segments: [{ text: 'touch /srv/x', effects: [{ path: '/srv/x', place: 'outside' }] }],
  });
});

test('--list-commands names programs, one a line', () => {
  expect(sandbox().run(['--list-commands']).stdout.split('\n')).toEqual(expect.arrayContaining(['cat', 'git', 'sed']));
});

test.each([
  ['--exp', '--explain'],
  ['--level re', 'reader'],
  ['completions z', 'zsh'],
])('bash completes %s', (typed, word) => {
  const script = sandbox().run(['completions', 'bash']).stdout;
  const trial = `COMP_WORDS=(safe-chains ${typed}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _safe_chains; echo "\${COMPREPLY[*]}"`;
  expect(execFileSync('bash', ['-c', `${script}\n${trial}`], { encoding: 'utf8' })).toBe(`${word}\n`);
});
