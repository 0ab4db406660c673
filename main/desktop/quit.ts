import { app, powerMonitor } from 'electron';
import type { AgentState, AgentView } from '../../app/protocol/views';
import { onQuitSignal } from '../transport/installation';
import type { MainWindow } from './main-window';

const AT_WORK: readonly AgentState[] = ['working', 'compacting', 'needs-input'];
const [QUIT, CANCEL] = [0, 1];

interface Quitting {
  readonly window: MainWindow;
  /** The agents that end with the app. */
  agents(): readonly AgentView[];
  close(): Promise<void>;
}

/** Every way out closes the engine first. The user is asked when agents are at work; the system never waits for that. */
export function guardQuit({ window, agents, close }: Quitting): void {
  let stage: 'running' | 'asking' | 'closing' = 'running';

  const quit = (): void => {
    if (stage === 'closing') return;
    stage = 'closing';
    window.hide();
    close().then(
      () => app.exit(0),
      (error: unknown) => {
        console.error(error);
        app.exit(1);
      },
    );
  };

  const askFirst = async (): Promise<void> => {
    const names = agents().flatMap(({ name, state }) => (AT_WORK.includes(state) ? [name] : []));
    if (names.length === 0) return quit();
    stage = 'asking';
    const answer = await window.ask({
      type: 'question',
      message: `Quit while ${names.length === 1 ? 'an agent is' : `${names.length} agents are`} at work?`,
      detail: `This interrupts ${names.join(', ')}. Conversations resume when Bellows next starts.`,
      buttons: ['Quit', 'Cancel'],
      defaultId: CANCEL,
      cancelId: CANCEL,
    });
    if (answer === QUIT) quit();
    else if (stage === 'asking') stage = 'running';
  };

  app.on('before-quit', (event) => {
    event.preventDefault();
    if (stage === 'running') askFirst().catch(console.error);
  });
  onQuitSignal(quit);
  powerMonitor.on('shutdown', quit);
}
