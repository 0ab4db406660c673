import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import type { LimitWindow } from '../../../app/agent/signals';
import { NO_OTHER_TRAFFIC } from './home';

const PLAN = 'plus';
const ACCOUNT = 'made-up-account';

function limitOf(windows: LimitWindow[]) {
  const [primary_window = null, secondary_window = null] = windows.map(({ minutes, usedPercent, resetsAt }) => ({
    used_percent: usedPercent,
    limit_window_seconds: minutes * 60,
    reset_after_seconds: 1,
    reset_at: Number(resetsAt) / 1000,
  }));
  return { allowed: true, limit_reached: false, primary_window, secondary_window };
}

/** ChatGPT's usage endpoint on loopback, and a made-up ChatGPT login in `folder` that asks it. */
export async function signInToPlan(folder: string, main: LimitWindow[], others: Record<string, LimitWindow[]> = {}) {
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  const plan = { main, asked: 0, close };
  const server = createServer((request, response) => {
    if (!request.url?.endsWith('/usage')) return void response.writeHead(404).end();
    plan.asked++;
    const additional_rate_limits = Object.entries(others).map(([id, windows]) => ({
      limit_name: id,
      metered_feature: id,
      rate_limit: limitOf(windows),
    }));
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ plan_type: PLAN, rate_limit: limitOf(plan.main), additional_rate_limits }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const claims = {
    exp: Math.floor(Date.now() / 1000) + 86_400,
    'https://api.openai.com/auth': { chatgpt_plan_type: PLAN, chatgpt_account_id: ACCOUNT },
  };
  const token = [{ alg: 'none' }, claims, {}]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  const tokens = { id_token: token, access_token: token, refresh_token: 'made-up', account_id: ACCOUNT };
  writeFileSync(join(folder, 'auth.json'), JSON.stringify({ auth_mode: 'chatgpt', tokens, last_refresh: new Date() }));
  writeFileSync(
    join(folder, 'config.toml'),
    stringify({ chatgpt_base_url: url, openai_base_url: `${url}/v1`, ...NO_OTHER_TRAFFIC }),
  );
  return plan;
}
