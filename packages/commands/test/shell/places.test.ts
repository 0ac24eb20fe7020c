import { HOME, ROOT } from '@safe-chains/core/testing';
import { describe } from 'vitest';
import { verdicts } from './table.ts';

describe('places', () =>
  verdicts(String.raw`
    allow  cat .env.example /usr/share/dict/words /etc/os-release ~/.cargo/registry/x
    allow  mkdir .github; touch .gitignore src/env.ts; cat .git/config
    allow  ls ../other /srv; stat .env
    allow  rm -rf /tmp/scratch src/../build
    gate   cat ../proj-old/x
    gate   cat src/../../x
    gate   cat ~/.cargo/credentials.toml
    gate   cat /proc/self/environ
    gate   cat /proc/self/cwd/../x
    gate   touch /usr/bin/x
    gate   ls ~/.aws
    gate   ls ~/.a*
    gate   cp -r . /tmp/copy
    gate   cat ~root/x
    ask    touch .git/hooks/pre-push
    ask    echo x >> ~/.config/safe-chains.toml
    ask    mv .husky old
    ask    cp -r src .claude
    ask    true || mkdir .claude; cp -r src .claude
    ask    touch src/.envrc
    ask    rm -rf ~/.config
    ask    mv "$PWD" /tmp/x
    ask    cd / && mv ${ROOT.split('/')[1]} /tmp/x
    gate   rm -f n; ln -s src n; cat n/a; rm -f n; cat n/a
    forbid rm -rf .git
    forbid rm -r ../proj
    forbid rm -rf /tmp
    forbid find . -delete
    allow  rm -rf /tmp/clone
  `));

describe('a root of home is no project', () =>
  verdicts('gate cat notes.txt\ngate ./run.sh', { cwd: HOME, root: HOME }));

describe('other worktrees and the scratchpad', () =>
  verdicts(
    `allow touch ../tree/x
     gate  touch ../stale/x
     allow /tmp/agent/s1/scratchpad/tool
     gate  /tmp/agent/s2/scratchpad/tool`,
    {
      sessionId: 's1',
      files: {
        '.git/worktrees/tree/gitdir': `${HOME}/work/tree/.git\n`,
        [`${HOME}/work/tree/.git`]: `gitdir: ${ROOT}/.git/worktrees/tree\n`,
        '.git/worktrees/stale/gitdir': `${HOME}/work/stale/.git\n`,
      },
    },
  ));

describe('arguments', () =>
  verdicts(String.raw`
    allow  sort -nrk2 -- -o
    allow  grep -e --file=.env README.md
    allow  timeout -k 1 5 nice -n 5 env CI=1 cat README.md
    gate   sort -uo/srv/x a
    gate   sort a --output=/srv/x
    gate   sort --out=x a
    gate   sort "$x"
    gate   uniq README.md /srv/x
    gate   uniq /opt/*.txt
    gate   cp -t /srv a
    gate   env -C /srv touch x
    gate   env -S 'ls -l'
    forbid rm --recur /usr
    forbid sudo -u root timeout 5 bash -c 'rm -fr "$0"' /
  `));

describe('find and xargs', () =>
  verdicts(String.raw`
    allow  find . -name node_modules -prune -o -name '*.ts' -print | xargs wc -l
    allow  find . -type f -exec grep -l x {} +
    allow  find . -type d -name __pycache__ -exec rm -rf {} +
    allow  find src -name '*.ts' -exec sh -c 'wc -l "$1"' _ {} \;
    allow  echo a b | xargs touch
    gate   find . -name '*.ts' -o -type f -exec cat {} +
    gate   find . ! -name '*.ts' -exec cat {} +
    gate   find . -name '.en*' -exec grep x {} +
    gate   find src /srv -name x -delete
    gate   find -L src -name x -delete
    gate   find src -exec sh -c 'wc -l {}' \;
    gate   find src -execdir touch ../../x \;
    gate   find src -fprint /srv/x
    gate   echo -o /srv/x | xargs sort
    gate   printf '%s\n' /opt/x a | sort | xargs cp
    ask    find . -name config -delete
  `));

describe('sed, awk and jq', () =>
  verdicts(String.raw`
    allow  sed -n '/w \/x/p; s/[/]e/w/g; $a w /srv/x' README.md
    allow  n=$(wc -l < a); sed -n "1,$\{n}p" README.md
    allow  awk '$1 > 2 && /a|"/ { print ($1 > $2), "|" > "/dev/stderr" }' a
    allow  awk '{ print | "sort -n" }' a
    allow  jq '{env: .env, a: "env"} # env' a
    gate   sed '1{w /srv/x⏎}' a
    gate   sed -e 's/a/b/' -e 'r .env' a
    gate   sed 'b x;e touch /srv/x' a
    gate   sed "s/a/$x/" a
    gate   sed -i'/srv/*' s/a/b/ a
    gate   awk '{ x = 4 / 2; print > "/srv/x"; y = 1 / 2 }' a
    gate   awk '{ if (1) /"/; system("id -x") } #"' a
    gate   awk '{ print > "out" $1 }' a
    gate   awk 'BEGIN { getline x < ".env" }'
    gate   awk 'BEGIN { ARGV[1] = ".env" } 1' a
    gate   awk 'BEGIN { for (k in ENVIRON) print k }'
    gate   jq -n '"\($ENV)"'
    gate   jq -n 'include "x"; .'
  `));

describe('lists of tracked files', () => {
  verdicts(`allow git ls-files | xargs wc -l
            gate  git ls-files -o | xargs wc -l`);
  verdicts('gate git ls-files | xargs cat', { files: { '.git/index': 'DIRC\0\0\0\x02 .env\0' } });
});
