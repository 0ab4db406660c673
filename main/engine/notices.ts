import { noticeFor } from '../../app/attention';
import type { Notice } from '../../app/protocol/views';
import { resolveSetting } from '../../app/settings/resolve';
import type { Agent } from './agent';
import type { Audience } from './audience';
import type { Context } from './context';

/** Long enough for a slower source to say what the agent asks, and for a passing state to pass. */
const GATHER = 300;

/** Tells the user, if it is still news a moment from now and they want to hear it. */
export function raiseNotice(
  { clock, settings }: Context,
  audience: Audience,
  agent: Agent,
  kind: Notice['kind'],
): void {
  clock.at(clock.now() + GATHER, () => {
    const { view } = agent;
    const subject = { agent: view.id, project: view.project, kind: view.kind };
    const notice = noticeFor(kind, view);
    if (notice && resolveSetting(`notify.${kind}`, settings.scopes, subject).value) audience.notify(notice);
  });
}
