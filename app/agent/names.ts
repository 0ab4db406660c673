import { Refusal } from '../refusal';

const MAX_NAME = 80;

/** Names differ only if a person would say so. */
export function sameName(a: string, b: string): boolean {
  return a.trim().normalize().toLowerCase() === b.trim().normalize().toLowerCase();
}

export function checkName(text: string, taken: readonly string[]): string {
  const name = text.trim();
  if (name === '' || name.length > MAX_NAME || /\p{Cc}/u.test(name)) {
    throw new Refusal(`A name needs 1 to ${MAX_NAME} characters, on one line.`);
  }
  if (taken.some((other) => sameName(other, name))) {
    throw new Refusal(`An agent named "${name}" already exists. Choose another name.`);
  }
  return name;
}

/** `base`, or else `base-2`, `base-3` and so on. */
export function freeName(base: string, taken: readonly string[]): string {
  const stem = base.replace(/-\d+$/, '').slice(0, MAX_NAME - 6);
  let name = base;
  for (let n = 2; taken.some((other) => sameName(other, name)); n++) name = `${stem}-${n}`;
  return name;
}
