import { z } from 'zod';
import { backendNames } from '../../../app/protocol/views';
import type { Host } from '../host';
import { Document } from './document';
import type { Report } from './stored-file';

const worktree = z.object({ branch: z.string(), base: z.string(), folder: z.string() });

const schema = z.object({
  agents: z
    .array(
      z.object({
        id: z.uuid(),
        name: z.string(),
        kind: z.string(),
        machine: z.string().nullable().default(null),
        cwd: z.string(),
        project: z.string(),
        clone: z.string().optional(),
        worktree: worktree.nullable().default(null),
        account: z.string(),
        args: z.array(z.string()).readonly(),
        backend: z.enum(backendNames).nullable().default(null),
        parent: z.uuid().optional(),
        createdAt: z.number(),
        archived: z.boolean(),
      }),
    )
    .default([]),
  projects: z.array(z.string()).default([]),
  /** Those that are being made, and that no agent has yet. */
  newWorktrees: z
    .array(
      worktree.extend({
        commit: z.string(),
        machine: z.string().nullable(),
        project: z.string(),
        clone: z.string().optional(),
      }),
    )
    .default([]),
  layout: z.unknown().default(null),
});

/** `workspace.json`: which agents and projects there are, and how the window is laid out. */
export type Workspace = Document<z.infer<typeof schema>>;

export function openWorkspace(host: Host, report: Report): Workspace {
  return new Document(host, 'workspace', schema, report);
}
