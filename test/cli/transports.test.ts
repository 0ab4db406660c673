import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MAX_WIRE_BYTES } from '../../app/protocol/messages';
import { newestClaim } from '../../main/transport/claims';
import { clientOn, openSocket } from '../../main/transport/local-client';
import { type ServedApp, serveApp } from '../support/served-app';
import { makeThrowawayHome } from '../support/throwaway-home';
import { openPage, tokenOf } from './web-client';

const { env, remove } = makeThrowawayHome();
let app: ServedApp;
beforeAll(async () => {
  app = await serveApp(env);
});
afterAll(() => app.stop().then(remove));

async function request(path: string, headers = {}) {
  const { hostname, port } = new URL(app.url);
  const [response] = await once(get({ hostname, port, path, headers }), 'response');
  return response.resume();
}

/** A well-formed call of exactly this many bytes. */
const callOfSize = (bytes: number) => JSON.stringify({ id: 900, method: 'agents.list', params: {} }).padEnd(bytes);

describe('the browser edition', () => {
  test('serves its page with a strict policy, and no file outside it', async () => {
    expect(app.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\da-f]{48}$/);
    const { statusCode, headers } = await request('/');
    expect(statusCode).toBe(200);
    expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';.*ancestors 'none'/);
    expect(headers['x-content-type-options']).toBe('nosniff');
    for (const path of ['/../cli/bellows.js', '/%2e%2e/cli/bellows.js', '/..%2f..%2fpackage.json', '/%', '/%00']) {
      expect((await request(path)).statusCode, path).toBe(404);
    }
  });

  test('tells the right token from any other', async () => {
    const check = async (token: string) => (await request('/check', { authorization: `Bearer ${token}` })).statusCode;
    expect(await check(tokenOf(app.url))).toBe(204);
    expect(await check('0'.repeat(48))).toBe(401);
    expect(await check('é'.repeat(48))).toBe(401);
    expect((await request('/check')).statusCode).toBe(401);
    await expect(openPage(app.url, { protocols: ['bellows', '0'.repeat(48)] })).rejects.toThrow('401');
    await expect(openPage(app.url, { protocols: [] })).rejects.toThrow('401');
  });

  test.each([{ origin: 'http://other.invalid' }, { origin: 'null' }, { host: 'other.invalid' }])(
    'refuses %o, even with the token',
    async (headers) => {
      expect((await request('/', headers)).statusCode).toBe(403);
      await expect(openPage(app.url, { headers })).rejects.toThrow('403');
    },
  );

  test("takes the origin of the user's own proxy, only over TLS, whichever Host it passes on", async () => {
    await expect(app.bellows('set', 'browser.origin', 'http://box.invalid')).rejects.toThrow('Use https');
    await app.bellows('set', 'browser.origin', ' HTTPS://Box.invalid:443/ ');
    const origin = 'https://box.invalid';
    for (const headers of [{ origin }, { origin, host: 'box.invalid' }]) {
      expect((await request('/', headers)).headers['content-security-policy']).toContain('wss://box.invalid');
      (await openPage(app.url, { headers })).socket.close();
    }
    expect((await request('/', { host: 'box.invalid', origin: 'http://box.invalid' })).statusCode).toBe(403);
    expect(await app.bellows('browser', 'pair', 'far')).toMatch(/^https:\/\/box\.invalid\/#pair=[\da-f]{48}\n$/);
    await app.bellows('set', '--unset', 'browser.origin');
    expect((await request('/', { origin })).statusCode).toBe(403);
  });

  test('pairs once by a link, stores no token, and cuts off only the browser that is revoked', async () => {
    const { origin, hash } = new URL(await app.bellows('browser', 'pair', 'Phone'));
    const code = hash.replace('#pair=', '');
    const redeem = () => fetch(`${origin}/pair`, { method: 'POST', headers: { authorization: `Bearer ${code}` } });
    await expect(openPage(`${origin}/#token=${code}`)).rejects.toThrow('401');
    const token = await (await redeem()).text();
    expect((await redeem()).status).toBe(401);
    expect(readFileSync(join(env.BELLOWS_HOME, 'browsers.json'), 'utf8')).not.toContain(token);

    const [phone, bystander] = [await openPage(`${origin}/#token=${token}`), await openPage(app.url)];
    expect(await app.bellows('browser', 'ls')).toMatch(/^Phone .* yes$/m);
    await app.bellows('browser', 'revoke', 'phone');
    await phone.closed;
    await expect(openPage(`${origin}/#token=${token}`)).rejects.toThrow('401');
    expect(await bystander.client.call('agents.list', {})).toEqual([]);
    await expect(app.bellows('browser', 'revoke', 'phone')).rejects.toThrow('No browser is paired as "phone"');
  });

  test('drops a client that sends a malformed or oversized message, and no other', async () => {
    const bystander = await openPage(app.url);
    for (const bad of ['{"id":', Buffer.from('{}'), callOfSize(MAX_WIRE_BYTES + 1)]) {
      const { socket, closed } = await openPage(app.url);
      socket.send(bad);
      await closed;
    }
    for (const odd of ['null', '7', '{"method":"nope"}', callOfSize(MAX_WIRE_BYTES)]) bystander.socket.send(odd);
    expect(await bystander.client.call('agents.list', {})).toEqual([]);
  });
});

describe('the local socket', () => {
  const address = () => newestClaim(env.BELLOWS_HOME)?.address ?? '';

  test('is for its owner alone, as is the data folder', () => {
    expect(statSync(address()).mode & 0o777).toBe(0o600);
    expect(statSync(env.BELLOWS_HOME).mode & 0o777).toBe(0o700);
  });

  test('drops a client that sends a malformed or oversized message, and no other', async () => {
    const bystander = connect(address());
    for (const bad of ['{"id":\n', callOfSize(MAX_WIRE_BYTES + 1)]) {
      const socket = openSocket(address()).resume();
      socket.write(bad);
      await new Promise((resolve) => socket.on('close', resolve));
    }
    bystander.write(`null\n${callOfSize(MAX_WIRE_BYTES)}\n`);
    expect(await clientOn(bystander).call('agents.list', {})).toEqual([]);
    bystander.destroy();
  });
});
