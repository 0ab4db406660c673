import { randomUUID } from 'node:crypto';
import { Refusal } from '../../../app/refusal';
import { ID } from '../../../app/settings/cli-definition';
import type { Adapter, LaunchPlan, LaunchRequest, Observation, Observer } from '../adapter';
import { namesId, type Recipe } from './definition';
import { partingId, readContext, showsPrompt } from './screen-reading';

const NOTHING = { state: false, context: false, spend: false, compaction: false, resume: false };

/** A CLI that is known only by a definition. It has no `typing`, so nothing is ever typed into it unasked. */
export function customAdapter(recipe: Recipe): Adapter {
  const { kind, definition, resumeArgs, compact, prompt, context } = recipe;
  const limit = resumeLimit(recipe);
  return {
    kind,
    title: definition.title?.trim() || kind,
    installHint: `Install it, or correct the command of ${kind} in Settings.`,
    origin: 'user',
    capabilities: {
      ...NOTHING,
      context: context !== null,
      resume: resumeArgs.length > 0,
      offers: compact === null ? 'carry-over' : 'command',
    },
    caveats: limit ? [limit.caveat] : [],
    command: () => definition.command,
    prepare: async (request) => prepare(recipe, request),
    observe: (observation) => observe(recipe, observation),
    byHand: {
      compact,
      takesId: namesId(resumeArgs),
      resumeLimit: limit?.brief,
      ready: (screen) => prompt === null || showsPrompt(prompt, screen),
    },
  };
}

/** Stands in for the CLI of an agent whose definition has gone, so that the agent is kept and can say so. */
export function missingAdapter(kind: string): Adapter {
  const reason = `"${kind}" is no longer defined. Add it again in Settings, under Other CLIs, or with bellows cli add.`;
  const refuse = (): never => {
    throw new Refusal(reason);
  };
  return {
    kind,
    title: kind,
    installHint: reason,
    capabilities: NOTHING,
    command: refuse,
    prepare: refuse,
    observe({ emit, startedAt }) {
      emit({ type: 'limitation', reason, at: startedAt });
      return {};
    },
  };
}

function resumeLimit({ newArgs, resumeArgs }: Recipe): { brief: string; caveat: string } | null {
  if (resumeArgs.length === 0 || newArgs.length > 0) return null;
  return namesId(resumeArgs)
    ? { brief: 'if its id is known', caveat: 'It resumes only an id that you gave, or that it printed as it ended.' }
    : {
        brief: 'if alone',
        caveat: "It resumes its latest conversation, so only while that cannot be another agent's.",
      };
}

function prepare({ args, newArgs, resumeArgs }: Recipe, request: LaunchRequest): LaunchPlan {
  const latest = resumeArgs.length > 0 && !namesId(resumeArgs);
  const ambiguous = latest && request.resume !== null && !request.alone;
  const resume = ambiguous ? null : request.resume;
  const id = resume?.id ?? randomUUID();
  const naming = (resume ? resumeArgs : newArgs).map((word) => word.replaceAll(ID, id));
  return {
    args: [...args, ...naming, ...request.args],
    env: {},
    midTurnAt: null,
    hooks: false,
    conversation: !resume && (latest || newArgs.length > 0) ? id : undefined,
    limitations: ambiguous ? ["It started afresh, because this CLI's latest conversation may be another agent's."] : [],
  };
}

function observe(recipe: Recipe, { emit }: Observation): Observer {
  const { context } = recipe;
  let shown: number | null = null;
  return {
    ended(screen, at) {
      const id = partingId(recipe, screen);
      if (id !== null) emit({ type: 'conversation', id, transcript: null, at });
    },
    ...(context && {
      screen(screen, at) {
        const tokens = readContext(context, screen);
        if (tokens === null || tokens === shown) return;
        shown = tokens;
        emit({ type: 'context', tokens, estimated: true, at });
      },
    }),
  };
}
