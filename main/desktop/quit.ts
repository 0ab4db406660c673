import { app, type Event, powerMonitor } from 'electron';
import type { AgentView } from '../../app/protocol/views';
import { SECOND } from '../../app/quantities';
import type { Engine } from '../engine/host';
import type { RunLog } from '../run-log';
import { onQuitSignal, QUIT_SIGNALS } from '../transport/installation';
import type { MainWindow } from './main-window';
import { CANCEL, LEAVE, quitQuestion, STAY, STOP_AND_QUIT } from './quit-question';

/** Twice what ending a stubborn process takes. What is left undone then is as after a crash, which loses nothing. */
const SYSTEM_PATIENCE = 8 * SECOND;

interface Quitting {
  readonly window: MainWindow;
  readonly log: RunLog;
  /** The agents of this app's own engine. */
  agents(): readonly AgentView[];
  readonly close: Engine['close'];
}

/** Every way out closes the engine first. The user is asked when agents are at work; the system never waits for that. */
export function guardQuit({ window, log, agents, close }: Quitting): void {
  let stage: 'running' | 'asking' | 'closing' = 'running';

  const fail = (error: unknown): void => {
    console.error(error);
    log.fault('closing', error);
    app.exit(1);
  };

  const quit = (running: 'leave' | 'stop'): void => {
    if (stage === 'closing') return;
    stage = 'closing';
    window.hide();
    close(running).then(() => app.exit(0), fail);
  };

  const obeySystem = (): void => {
    log.note('the system asked it to end');
    setTimeout(() => fail(new Error('Bellows took too long to close.')), SYSTEM_PATIENCE);
    quit('leave');
  };

  const askFirst = async (): Promise<void> => {
    const question = quitQuestion(agents());
    if (!question) return quit('leave');
    stage = 'asking';
    const { buttons } = question;
    const keys = { defaultId: buttons.indexOf(STAY), cancelId: buttons.indexOf(CANCEL) };
    const answer = buttons[await window.ask({ ...question, ...keys, type: 'question' })];
    if (answer === LEAVE) quit('leave');
    else if (answer === STOP_AND_QUIT) quit('stop');
    else if (stage === 'asking') stage = 'running';
    if (answer === STAY) window.hide();
  };

  app.on('before-quit', (event) => {
    event.preventDefault();
    if (stage === 'running') void askFirst();
  });
  // Chromium has taken these signals, and would treat one as the user's Quit. Node takes a signal back only for its
  // first listener, and the store's library has added one already.
  for (const signal of QUIT_SIGNALS) process.removeAllListeners(signal);
  onQuitSignal(obeySystem);
  powerMonitor.on('shutdown', (event?: Event) => {
    // This asks the system to wait until the app has gone.
    event?.preventDefault();
    obeySystem();
  });
  window.onSessionEnd(obeySystem);
}
