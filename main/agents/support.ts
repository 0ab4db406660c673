import type { Support } from '../../app/support';
import type { Adapter } from './adapter';
import { histories } from './histories';

const NO_CONTEXT =
  'A carry-over summary goes only with a message sent through Bellows, not with one typed in its terminal.';

/** Derived from what an adapter declares and implements, so that no list of features is kept by hand. */
export function supportOf(adapter: Adapter): Support {
  const { kind, capabilities: can, byHand, accounts, entries } = adapter;
  return {
    features: {
      state: can.state,
      context: can.context && (byHand ? 'estimated' : true),
      spend: can.spend,
      compaction: byHand ? `one click: ${byHand.compact ?? 'carry-over'}` : can.compaction,
      'mid-turn compaction': can.midTurn === true,
      budget: can.spend && (adapter.brakes || adapter.chat ? true : 'by interrupt'),
      resume: can.resume && (byHand?.resumeLimit ?? true),
      accounts: accounts !== undefined,
      'conversation view': entries !== undefined,
      'usage history': Object.hasOwn(histories, kind) || (can.spend && 'in Bellows only'),
      'MCP servers': can.mcp === true,
    },
    evidence: evidenceOf(adapter),
    caveats: [
      ...(adapter.caveats ?? []),
      ...(adapter.typing && !adapter.chat && !adapter.brakes?.addContext ? [NO_CONTEXT] : []),
    ],
  };
}

function evidenceOf({ ranAgainst, origin }: Adapter): string {
  if (ranAgainst) return `run against ${ranAgainst}`;
  if (origin === 'user') return 'your own definition';
  return origin === 'terminal' ? 'a plain terminal' : 'not run: from docs alone';
}
