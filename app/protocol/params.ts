import { z } from 'zod';

/** Far above any prompt that a CLI takes as a paste, and small enough to store on every change. */
export const MAX_MESSAGE_CHARS = 1_000_000;

/** An agent's name or id. */
export const agent = z.string().min(1);
export const ofAgent = z.object({ agent });
export const nothing = z.object({});
export const message = z.string().max(MAX_MESSAGE_CHARS, 'A message can have at most 1,000,000 characters.');
/** A machine's name. Without one, this computer. */
export const machine = z.string().min(1).nullish();

/** Whom a setting is for. With no field it is global. */
export const scope = z.object({ agent: agent.optional(), project: z.string().optional(), kind: z.string().optional() });
