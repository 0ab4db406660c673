import './theme/theme.css';
import './controls/controls.css';
import { createRoot } from 'react-dom/client';
import { App } from './app';
import { listenForCommands } from './commands/listen';
import { connect } from './engine/connection';
import { CrashScreen } from './notices/crash-screen';
import { reportFaults } from './notices/faults';
import { listenForNotices } from './notices/listen';
import { reportPresence } from './notices/presence';
import { loadTerminalFonts } from './terminal/appearance';
import { followTheme } from './theme/theme';

reportFaults();
followTheme();
listenForCommands();
listenForNotices();
reportPresence();
connect();

// A terminal measures its cells once, so its fonts must be there first.
void loadTerminalFonts().then(() =>
  createRoot(document.getElementById('root') as HTMLElement).render(
    <CrashScreen>
      <App />
    </CrashScreen>,
  ),
);
