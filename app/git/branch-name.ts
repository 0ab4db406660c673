const MAX_LETTERS = 40;

/** An agent's name as one part of a branch's or a folder's name. Letters of any script are kept. */
export function slugOf(name: string): string {
  const words = name
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*/gu) ?? ['agent'];
  return [...words.join('-')].slice(0, MAX_LETTERS).join('').replace(/-$/, '');
}

/** The branch that keeps git from making `name`: refs are files, on disks that may ignore case. */
export function branchInTheWay(name: string, branches: readonly string[]): string | undefined {
  const folder = (branch: string): string => `${branch.normalize().toLowerCase()}/`;
  return branches.find((other) => folder(other).startsWith(folder(name)) || folder(name).startsWith(folder(other)));
}

/** `bellows/NAME`, with a number if that is taken. */
export function freeBranch(name: string, branches: readonly string[]): string {
  const prefix = branches.some((branch) => branch.toLowerCase() === 'bellows') ? 'bellows-' : 'bellows/';
  const stem = prefix + slugOf(name);
  let branch = stem;
  for (let n = 2; branchInTheWay(branch, branches); n++) branch = `${stem}-${n}`;
  return branch;
}
