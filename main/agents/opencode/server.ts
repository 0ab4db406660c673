import { randomBytes } from 'node:crypto';
import type { Environment } from '../../machines/machine';
import type { LaunchRequest, Observation, Observer } from '../adapter';
import { askClient, LOOPBACK, type Request, unproxied } from './client';
import { variableName } from './config';

/** With one of these the user has chosen how the server listens, for clients of their own. */
const OWN_SERVER = /^(--(port|hostname|mdns)(=|$)|attach$)/;
/** The CLI quits on a prompt that is only one of these. */
const QUITS = /^(exit|quit|:q)$/;

/** What makes the CLI serve on loopback, and which of those variables its commands must not get. */
export async function serverOptions(
  kind: string,
  request: LaunchRequest,
): Promise<{ args: string[]; env: Environment; withheld: string[] }> {
  if (request.args.some((word) => OWN_SERVER.test(word))) return { args: [], env: {}, withheld: [] };
  // Left to choose, the CLI would take the port that the user's own server and its clients expect.
  const port = await askClient(kind, request, { type: 'port' }, 'No port could be found for its server.');
  const password = variableName(kind, 'SERVER_PASSWORD');
  return {
    args: [`--hostname=${LOOPBACK}`, `--port=${port}`],
    env: { ...unproxied(request.env), [password]: randomBytes(32).toString('hex') },
    withheld: [password],
  };
}

export function serverRoutes(kind: string, observation: Observation): Observer['routes'] {
  const { folder } = observation;
  const give = async (order: Request): Promise<void> => {
    await askClient(kind, observation, order, 'Its server could not be reached.');
  };
  return {
    message: (text) => give({ type: 'message', folder, text: text.replace(QUITS, '$&.') }),
    compact: () => give({ type: 'compact', folder }),
    interrupt: () => give({ type: 'interrupt', folder }),
  };
}
