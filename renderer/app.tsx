import './app.css';
import type { ReactNode } from 'react';
import { AgentContextMenu } from './agents/agent-menu';
import { Logo } from './controls/logo';
import { OpenDialog } from './dialogs/open-dialog';
import { useLink } from './engine/connection';
import { useLoaded } from './engine/workspace';
import { SshQuestions } from './machines/ssh-questions';
import { HostBanner } from './notices/host-banner';
import { Problems } from './notices/problems';
import { ToastStack } from './notices/toast-stack';
import { Dock } from './panes/dock';
import { Phone, useOnPhone } from './phone/phone';
import { Sidebar } from './sidebar/sidebar';
import { StatusBar } from './status-bar/status-bar';

export function App(): ReactNode {
  const loaded = useLoaded();
  const onPhone = useOnPhone();
  if (!loaded) return <Connecting />;
  return (
    <>
      {onPhone ? <Phone /> : <Desk />}
      <AgentContextMenu />
      <ToastStack />
      <OpenDialog />
    </>
  );
}

function Desk(): ReactNode {
  return (
    <div className="app">
      <Sidebar />
      <main>
        <Problems />
        <SshQuestions />
        <Dock />
        <HostBanner />
      </main>
      <StatusBar />
    </div>
  );
}

function Connecting(): ReactNode {
  const link = useLink();
  return (
    <div className="empty" role="status">
      <Logo size={32} />
      <p>{link.kind === 'down' ? link.reason : 'Connecting…'}</p>
    </div>
  );
}
