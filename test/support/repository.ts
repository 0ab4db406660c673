import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

type Files = Record<string, string | Buffer>;

/** A folder in a throwaway home, with the real git as the user would run it there. */
export function folderAt(home: string, root: string) {
  const env = { HOME: home, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, env, stdio: 'pipe' }).toString().trim();
  const write = (files: Files, mode?: number) => {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content, { mode });
    }
  };
  return {
    root,
    git,
    write,
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    commit(files: Files, message = 'Change') {
      write(files);
      git('add', '--all');
      git('commit', '--quiet', '-m', message);
    },
    /** A digest of every file, by path, those in `.git` included. */
    contents: () =>
      Object.fromEntries(
        readdirSync(root, { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map((entry) => join(entry.parentPath, entry.name))
          .map((path) => [path, createHash('sha1').update(readFileSync(path)).digest('hex')]),
      ),
  };
}

/** On the branch `main`, with one commit if it is given files. */
export function makeRepository(home: string, root: string, files?: Files) {
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = Ada\nemail = ada@example.com\n');
  mkdirSync(root, { recursive: true });
  const repository = folderAt(home, root);
  repository.git('init', '--quiet', '--initial-branch=main');
  if (files) repository.commit(files, 'Begin');
  return repository;
}
