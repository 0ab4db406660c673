import { messageOf, Refusal } from '../../../app/refusal';
import { parseAddress, parseKey } from '../../../app/settings/chat-values';
import type { Environment } from '../../machines/machine';
import { variable } from '../../machines/variable';
import type { Place } from '../adapter';
import type { ChatSetup } from '../chat';

const DEFAULT_ADDRESS = 'https://api.openai.com/v1';

/** Where requests go, and as whom. */
export interface Access {
  readonly address: string;
  readonly key: string;
  /** Where the key came from, in words. */
  readonly keySource: string;
  readonly organization: string | null;
  readonly project: string | null;
}

export function accessOf({ machine, env }: Place, setup: ChatSetup): Access {
  const read = (from: Environment, name: string): string | null =>
    variable(machine.platform, from, name)?.trim() || null;

  function chosen(
    name: string,
    setting: () => string | undefined,
    parse: (text: string) => string,
  ): [string, string] | null {
    const set = read(setup.own, name) ? undefined : setting();
    if (set) return [set, 'Settings'];
    const text = read(env, name);
    try {
      return text === null ? null : [parse(text), name];
    } catch (error) {
      throw new Refusal(`${name}: ${messageOf(error)}`);
    }
  }

  const [key, keySource] = chosen('OPENAI_API_KEY', setup.key, parseKey) ?? [];
  if (!key || !keySource) {
    throw new Refusal('The chat has no API key. Set one in Settings, with "bellows chat key", or in OPENAI_API_KEY.');
  }
  const [address = DEFAULT_ADDRESS] = chosen('OPENAI_BASE_URL', () => setup.address, parseAddress) ?? [];
  return { address, key, keySource, organization: read(env, 'OPENAI_ORG_ID'), project: read(env, 'OPENAI_PROJECT_ID') };
}
