import type { BrowserView } from '../../../app/protocol/browsers';
import { Refusal } from '../../../app/refusal';
import type { SettingKey, SettingValue } from '../../../app/settings/definitions';
import { resolveSetting } from '../../../app/settings/resolve';
import { coalesced } from '../../one-at-a-time';
import type { WebServer } from '../../transport/web-server';
import type { Audience } from '../clients/audience';
import type { Context } from '../context';
import type { Engine } from '../host';
import { Tokens } from './tokens';

/** Serves the window to browsers: always under `bellows serve`, and in the desktop app while its switch is on. */
export class BrowserEdition {
  readonly #context: Context;
  readonly #audience: Audience;
  readonly #connect: Engine['connect'];
  readonly #tokens: Tokens;
  #server: WebServer | null = null;
  #closed = false;

  constructor(context: Context, audience: Audience, connect: Engine['connect']) {
    this.#context = context;
    this.#audience = audience;
    this.#connect = connect;
    this.#tokens = new Tokens(context);
  }

  /** The token is in the fragment, which a browser sends to no server. */
  get address(): string | null {
    return this.#server && `${this.#server.origin}/#token=${this.#tokens.printed}`;
  }

  get views(): BrowserView[] {
    const connected = this.#server?.connected() ?? [];
    return this.#tokens.holders.map(({ name, pairedAt }) => ({ name, pairedAt, connected: connected.includes(name) }));
  }

  /** Starts or stops listening as the settings say. Refuses if the port cannot be had. */
  readonly review = coalesced(async () => {
    const { pages, serve } = this.#context.host;
    if (this.#closed || !pages || !(serve || this.#setting('browser.serve'))) {
      await this.#server?.close();
      this.#server = null;
      return;
    }
    if (this.#server) return;
    const { listenOnLoopback } = await import('../../transport/web-server');
    this.#server = await listenOnLoopback(serve?.port ?? this.#setting('browser.port'), pages, {
      origin: () => this.#setting('browser.origin'),
      holderOf: (token) => this.#tokens.holderOf(token),
      redeem: (code) => this.#tokens.redeem(code),
      connect: (send) => this.#connect('browser', send),
      changed: () => this.#show(),
    });
  });

  pair(name: string): string {
    const { settings } = this.#context;
    if (!this.#server) throw new Refusal('No browser is being served. Turn on browser.serve first.');
    const code = this.#tokens.offer(name);
    // A paired browser must find it again after a restart.
    if (this.#setting('browser.port') === 0) settings.set({}, 'browser.port', String(this.#server.port));
    this.#audience.patch({ settings: settings.scopes });
    return `${this.#setting('browser.origin') || this.#server.origin}/#pair=${code}`;
  }

  revoke(typed: string): void {
    const name = this.#tokens.revoke(typed);
    this.#server?.disconnect(name);
    this.#show();
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.review();
  }

  #show(): void {
    this.#audience.patch({ browsers: this.views });
  }

  #setting<Key extends SettingKey>(key: Key): SettingValue<Key> {
    return resolveSetting(key, this.#context.settings.scopes).value;
  }
}
