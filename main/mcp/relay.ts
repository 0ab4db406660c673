import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ErrorCode, isJSONRPCRequest, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { withoutSecrets } from '../../app/mcp/hiding';
import { messageOf } from '../../app/refusal';
import { type HttpDefinition, httpTransport } from './http-transport';

/** Passes messages between the CLI, on the standard streams, and an HTTP server. */
export async function relay(server: HttpDefinition): Promise<void> {
  const near = new StdioServerTransport();
  const far = httpTransport(server);
  const refuse = (message: JSONRPCMessage, failure: unknown): void => {
    const error = { code: ErrorCode.InternalError, message: withoutSecrets(messageOf(failure), server) };
    if (isJSONRPCRequest(message)) void near.send({ jsonrpc: '2.0', id: message.id, error });
  };
  /** A server may refuse a request that overtakes the notice which ends the handshake. */
  let noticesSent: Promise<void> = Promise.resolve();
  near.onmessage = (message) => {
    const sent = noticesSent.then(() => far.send(message)).catch((failure) => refuse(message, failure));
    if (!('id' in message)) noticesSent = sent;
  };
  far.onmessage = (message) => {
    const version = 'result' in message && message.result.protocolVersion;
    if (typeof version === 'string') far.setProtocolVersion(version);
    void near.send(message);
  };
  await Promise.all([far.start(), near.start()]);
}
