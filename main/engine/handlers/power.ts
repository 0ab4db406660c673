import type { Handlers, Parts } from './handler';

export function powerHandlers({ audience }: Parts): Handlers<'power'> {
  const show = (awake: boolean): void => {
    audience.awake = awake;
    audience.patch({ awake });
  };
  const release = (): void => show(false);
  return {
    'power.report'({ awake }, { gone }) {
      // The hold ends with the desktop app, which may be a guest of this engine.
      gone.addEventListener('abort', release);
      show(awake);
    },
  };
}
