import { AGENT_VARIABLE } from '../../app/mcp/peers';
import { relay } from './relay';
import { RELAY_VARIABLE } from './relay-variable';
import { serveAgent } from './server';

// The program that CLIs start. It is one file, so that it runs on while the app is upgraded or unmounted.
const relayTo = process.env[RELAY_VARIABLE];
process.stdin.on('end', () => process.exit(0));
void (relayTo ? relay(JSON.parse(relayTo)) : serveAgent(process.env[AGENT_VARIABLE] ?? ''));
