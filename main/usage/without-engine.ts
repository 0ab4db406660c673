import { join } from 'node:path';
import JSON5 from 'json5';
import { z } from 'zod';
import { priceSchema } from '../../app/protocol/usage';
import type { UsageHistory } from '../../app/usage/history';
import type { PriceOverrides } from '../../app/usage/prices';
import type { Host } from '../engine/host';
import { peek } from '../engine/storage/peek';
import { LocalMachine } from '../machines/local';
import type { Environment } from '../machines/machine';
import { collect } from './collect';
import { workerScript } from './threads';
import { usageHistory } from './usage-history';

const text = z.string();
const workspace = z.object({
  agents: z.array(z.object({ id: text, name: text, project: text })).default([]),
});
const settings = z.object({ prices: z.record(text, priceSchema).default({}) });

/** A command typed in a shell has the login's variables already, and a second login can take a second. */
class ShellMachine extends LocalMachine {
  override async environment(): Promise<Environment> {
    return process.env as Environment;
  }
}

async function stored<T>({ home, env }: Host, name: string, schema: z.ZodType<T>, parse = JSON.parse): Promise<T> {
  const path = join(home, name);
  return peek(path, await new LocalMachine(env).readText(path), schema, parse);
}

export async function storedPrices(host: Host): Promise<PriceOverrides> {
  return (await stored(host, 'settings.json', settings, JSON5.parse)).prices;
}

/** Reads on this thread, which has nothing else to do. */
export async function readUsage(host: Host): Promise<UsageHistory> {
  const { home, env, resources } = host;
  return usageHistory({
    home,
    machine: env.SHLVL ? new ShellMachine(env) : new LocalMachine(env),
    agents: (await stored(host, 'workspace.json', workspace)).agents,
    now: Date.now(),
    collect: (sources) => collect({ home, script: workerScript(resources), sources }),
  });
}
