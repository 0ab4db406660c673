import './browsers.css';
import { type ReactNode, useState } from 'react';
import { encode } from 'uqr';
import { definitions } from '../../app/settings/definitions';
import { resolveSetting, sameScope } from '../../app/settings/resolve';
import { Button } from '../controls/button';
import { ErrorText, Field } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useAppSetting, useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';
import { SettingRow } from '../settings/setting-row';

const KEYS = ['browser.serve', 'browser.port', 'browser.origin'] as const;

export function BrowsersPage(): ReactNode {
  const browsers = useWorkspace((view) => view.browsers);
  const settings = useWorkspace((view) => view.settings);
  const desktop = useWorkspace((view) => view.host.desktop);
  return (
    <>
      <p className="note">
        A paired browser gets this whole window, and can run commands as you. Bellows listens on this computer only:
        reach it from another through an SSH tunnel or your own TLS proxy.
      </p>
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
      <Pairing />
      <h3 className="heading">Who holds a token</h3>
      <ul aria-label="Browsers">
        {browsers.map(({ name, pairedAt, connected }) => (
          <li key={name} className="stored row">
            <span className="grow clip">{name}</span>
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
    </>
  );
}

function Pairing(): ReactNode {
  const [name, setName] = useState('');
  const [offer, setOffer] = useState<{ name: string; link: string }>();
  const { busy, error, run } = useAttempt();
  const used = useWorkspace((view) => view.browsers.some((browser) => browser.name === offer?.name));
  const origin = useAppSetting('browser.origin');
  if (used) setOffer(undefined);
  return (
    <form
      className="stack pairing"
      onSubmit={(event) => {
        event.preventDefault();
        run(async () => setOffer({ name: name.trim(), link: await call('browsers.pair', { name }) }));
      }}
    >
      <Field label="Pair a browser">
        {(id) => (
          <div className="row">
            <input
              id={id}
              value={name}
              placeholder="A name for it, such as Phone"
              onChange={(event) => setName(event.target.value)}
            />
            <Button look="primary" type="submit" aria-busy={busy}>
              Make a link
            </Button>
          </div>
        )}
      </Field>
      <ErrorText>{error}</ErrorText>
      {offer && (
        <div className="row">
          <QrCode text={offer.link} />
          <div className="stack grow">
            <output className="verbatim">{offer.link}</output>
            <p className="note">
              It works once, within ten minutes.
              {origin === '' && ' On another device it needs a tunnel to the same port.'}
            </p>
          </div>
        </div>
      )}
    </form>
  );
}

function QrCode({ text }: { text: string }): ReactNode {
  const { data, size } = encode(text, { border: 3 });
  const squares = data.flatMap((row, y) => row.flatMap((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : [])));
  return (
    <svg className="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
      <path d={squares.join('')} />
    </svg>
  );
}
