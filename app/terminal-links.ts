/** Characters of addresses that one terminal keeps: some 20,000 links. Past that, those drawn longest ago are plain text. */
const MAX_CHARS = 4_000_000;
/** What an entry costs beside its address. */
const OVERHEAD = 100;

interface Link {
  readonly id: number;
  readonly uri: string;
}

/**
 * Has an xterm.js terminal keep each hyperlink once. Its own way, which has no option, is a marker for each time that a
 * link is drawn, freed when the row scrolls out of the history. On the alternate screen none does, so a streaming Codex
 * costs 6 MB a minute; and after a reset, one marker holds on to the whole old history.
 */
export function keepLinksOnce(terminal: object): void {
  /** In the order last drawn. */
  const byAddress = new Map<string, Link>();
  const byId = new Map<number, Link>();
  let lastId = 0;
  let chars = 0;

  function registerLink({ uri }: Pick<Link, 'uri'>): number {
    const link = byAddress.get(uri) ?? { id: ++lastId, uri };
    if (!byAddress.delete(uri)) chars += uri.length + OVERHEAD;
    byAddress.set(uri, link);
    byId.set(link.id, link);
    for (const oldest of byAddress.values()) {
      if (chars <= MAX_CHARS) break;
      byAddress.delete(oldest.uri);
      byId.delete(oldest.id);
      chars -= oldest.uri.length + OVERHEAD;
    }
    return link.id;
  }

  Object.assign((terminal as { _core: { _oscLinkService: object } })._core._oscLinkService, {
    registerLink,
    addLineToLink: () => undefined,
    getLinkData: (id: number) => byId.get(id),
  });
}
