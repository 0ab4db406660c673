import type { ReactNode } from 'react';
import { definitions } from '../../app/settings/definitions';
import { resolveSetting, sameScope } from '../../app/settings/resolve';
import { Button } from '../controls/button';
import { useAppSetting, useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';
import { SettingRow } from '../settings/setting-row';
import { Pairing } from './pairing';

const KEYS = ['browser.serve', 'browser.port', 'browser.origin'] as const;

export function BrowsersPage(): ReactNode {
  const settings = useWorkspace((view) => view.settings);
  const desktop = useWorkspace((view) => view.host.desktop);
  const serving = useAppSetting('browser.serve') || !desktop;
  // No address has been printed while nothing is served.
  const browsers = useWorkspace((view) => view.browsers).filter(({ pairedAt }) => serving || pairedAt !== null);
  return (
    <>
      <p className="note">
        A paired browser gets this whole window, and can run commands as you. Bellows listens on this computer only:
        reach it from another through an SSH tunnel or your own TLS proxy.
      </p>
      <Pairing serving={serving} />
      {browsers.length > 0 && <h3 className="heading">Who has access</h3>}
      <ul aria-label="Browsers">
        {browsers.map(({ name, pairedAt, connected }) => (
          <li key={name} className="stored row">
            <span className="grow clip">{pairedAt === null ? 'The address that "bellows serve" prints' : name}</span>
            <span className="note">
              {pairedAt === null ? 'Until Bellows quits' : `Paired on ${new Date(pairedAt).toLocaleDateString()}`}
              {connected && ' · connected'}
            </span>
            <Button aria-label={`Revoke ${name}`} onClick={() => act('browsers.revoke', { name })}>
              Revoke
            </Button>
          </li>
        ))}
      </ul>
      <h3 className="heading">Serving</h3>
      {KEYS.filter((key) => desktop || key !== 'browser.serve').map((key) => (
        <SettingRow
          key={key}
          setting={key}
          label={definitions[key].label}
          scope={{}}
          own={settings.find((values) => sameScope(values, {}))?.values[key]}
          inForce={resolveSetting(key, settings)}
        />
      ))}
    </>
  );
}
