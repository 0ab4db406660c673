import type { SshQuestion } from '../../../app/protocol/machines';

/** Null declines. `withdrawn` aborts when ssh no longer waits for the answer. */
export type Ask = (question: SshQuestion, withdrawn: AbortSignal) => Promise<string | null>;

const PASSPHRASE = /^Enter passphrase for key /;

/**
 * The questions whose answer holds from one login to the next. Each names its key or its host, and ssh puts
 * `(user@host)` before a server's own words, so that no server can ask for another's answer.
 */
const LASTING = [/^The authenticity of host /, PASSPHRASE, /^[^(].*'s password:$/, /^\([^)]+\) Password( for \S+)?:$/i];

/** `hint` is ssh's `SSH_ASKPASS_PROMPT`. */
export function questionOf(text: string, hint?: string): SshQuestion {
  const prompt = text.trim();
  const wantsYes = hint === 'confirm' || /\(yes\/no[^)]*\)\?$/.test(prompt);
  return { kind: hint === 'none' ? 'notice' : wantsYes ? 'confirm' : 'secret', prompt };
}

/** Declining a host key ends a login by itself, and after a key's passphrase ssh goes on to its next way in. */
export function decliningCancels({ kind, prompt }: SshQuestion): boolean {
  return kind === 'secret' && !PASSPHRASE.test(prompt);
}

/** Gives each login an `Ask` of its own, which spares the user what an earlier login was told. */
export function remembering(ask: Ask): () => Ask {
  const answers = new Map<string, string>();
  /** Asked again after a remembered answer: a "password" may end in a one-time code. */
  const changing = new Set<string>();

  return () => {
    const answered = new Map<string, 'from memory' | 'by the user'>();
    return async (question, withdrawn) => {
      const { prompt } = question;
      const known = answers.get(prompt);
      if (known !== undefined && !answered.has(prompt)) {
        answered.set(prompt, 'from memory');
        return known;
      }
      if (answered.get(prompt) === 'from memory') changing.add(prompt);
      answered.set(prompt, 'by the user');
      answers.delete(prompt);
      const answer = await ask(question, withdrawn);
      const lasts = !changing.has(prompt) && LASTING.some((pattern) => pattern.test(prompt));
      if (answer !== null && lasts) answers.set(prompt, answer);
      return answer;
    };
  };
}
