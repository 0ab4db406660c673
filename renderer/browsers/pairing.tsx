import './browsers.css';
import { type ReactNode, useState } from 'react';
import { encode } from 'uqr';
import { Refusal } from '../../app/refusal';
import { Button } from '../controls/button';
import { ErrorText, Field } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useAppSetting, useWorkspace } from '../engine/workspace';

/** Makes the link that pairs one browser, and shows it until it is used. */
export function Pairing({ serving }: { serving: boolean }): ReactNode {
  const [name, setName] = useState('');
  const [offer, setOffer] = useState<{ name: string; link: string }>();
  const { busy, error, onSubmit } = useAttempt();
  const used = useWorkspace((view) => view.browsers.some((browser) => browser.name === offer?.name));
  if (used) {
    setOffer(undefined);
    setName('');
  }
  const pair = async (): Promise<void> => {
    if (name.trim() === '') throw new Refusal('Name the browser first, so that you can revoke it later.');
    if (!serving) await call('settings.set', { key: 'browser.serve', value: 'on', scope: {} });
    setOffer({ name: name.trim(), link: await call('browsers.pair', { name }) });
  };
  return (
    <form className="stack pairing" onSubmit={onSubmit(pair)}>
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
              {serving ? 'Make a link' : 'Start serving and make a link'}
            </Button>
          </div>
        )}
      </Field>
      <ErrorText>{error}</ErrorText>
      {offer && serving && <Offer key={offer.link} link={offer.link} />}
    </form>
  );
}

function Offer({ link }: { link: string }): ReactNode {
  const origin = useAppSetting('browser.origin');
  const [copied, setCopied] = useState(false);
  const { error, run } = useAttempt();
  const copy = (): void => run(async () => navigator.clipboard.writeText(link).then(() => setCopied(true)));
  return (
    <div className="row">
      <QrCode text={link} />
      <div className="stack grow">
        <output className="verbatim">{link}</output>
        <p className="note">
          It works once, within ten minutes.
          {origin === '' && ' On another device it needs a tunnel to the same port.'}
        </p>
        <div className="row">
          <Button onClick={copy}>{copied ? 'Copied' : 'Copy the link'}</Button>
          <ErrorText>{error}</ErrorText>
        </div>
      </div>
    </div>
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
