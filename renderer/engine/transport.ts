import type { Client } from '../../app/protocol/client';

/** Opens a link to the engine, and reports each time that it comes up or goes down. */
export type Transport = (events: { up(client: Client): void; down(reason: string): void }) => void;
