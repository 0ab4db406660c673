import { app, powerMonitor } from 'electron';
import type { AgentView } from '../../app/protocol/views';
import type { Engine } from '../engine/host';
import { onQuitSignal } from '../transport/installation';
import type { MainWindow } from './main-window';
import { CANCEL, LEAVE, quitQuestion, STAY, STOP_AND_QUIT } from './quit-question';

interface Quitting {
  readonly window: MainWindow;
  /** The agents of this app's own engine. */
  agents(): readonly AgentView[];
  readonly close: Engine['close'];
}

/** Every way out closes the engine first. The user is asked when agents are at work; the system never waits for that. */
export function guardQuit({ window, agents, close }: Quitting): void {
  let stage: 'running' | 'asking' | 'closing' = 'running';

  const quit = (running: 'leave' | 'stop'): void => {
    if (stage === 'closing') return;
    stage = 'closing';
    window.hide();
    close(running).then(
      () => app.exit(0),
      (error: unknown) => {
        console.error(error);
        app.exit(1);
      },
    );
  };

  const askFirst = async (): Promise<void> => {
    const question = quitQuestion(agents());
    if (!question) return quit('leave');
    stage = 'asking';
    const cancel = question.buttons.indexOf(CANCEL);
    const answer =
      question.buttons[
        await window.ask({ ...question, type: 'question', defaultId: question.buttons.indexOf(STAY), cancelId: cancel })
      ];
    if (answer === LEAVE) quit('leave');
    else if (answer === STOP_AND_QUIT) quit('stop');
    else if (stage === 'asking') stage = 'running';
    if (answer === STAY) window.hide();
  };

  app.on('before-quit', (event) => {
    event.preventDefault();
    if (stage === 'running') askFirst().catch(console.error);
  });
  onQuitSignal(() => quit('leave'));
  powerMonitor.on('shutdown', () => quit('leave'));
  window.onSessionEnd(() => quit('leave'));
}
