/** Runs in every contender's page before its own scripts, and notes when text reaches the top row of a terminal. */
(() => {
  const now = () => performance.timeOrigin + performance.now();
  /** tmux drops a tenth of a full history at a time. */
  const FULL = 0.88;
  const terminals = [];
  /** For each announcement: when it was first parsed, drawn, and drawn with a full history above it. */
  const seen = {};

  function note(terminal, stage) {
    const { active } = terminal.buffer;
    const text = /^\w+ \d+\./.exec(active.getLine(active.baseY)?.translateToString(true, 0, 20) ?? '')?.[0];
    if (!text) return;
    seen[text] ??= {};
    seen[text][stage] ??= now();
    if (stage === 'drawn' && active.baseY >= terminal.options.scrollback * FULL) seen[text].whole ??= now();
  }

  // Only xterm.js's Terminal sets this property, so no page needs to hand its terminals over.
  Object.defineProperty(Object.prototype, '_addonManager', {
    set(value) {
      Object.defineProperty(this, '_addonManager', { value });
      queueMicrotask(() => {
        terminals.push(this);
        this.onWriteParsed(() => note(this, 'parsed'));
        this.onRender(() => note(this, 'drawn'));
      });
    },
  });

  const frame = () => new Promise(requestAnimationFrame);
  globalThis.probe = {
    now,
    seen,
    terminals,
    async reached(text, stage) {
      while (!seen[text]?.[stage]) await new Promise((resolve) => setTimeout(resolve, 20));
      return seen[text][stage];
    },
    /** When this many panes had been drawn; with none, when the page had. */
    async usable(panes) {
      const drawn = () => Object.values(seen).flatMap((times) => times.drawn ?? []);
      do await frame();
      while (drawn().length < panes);
      return panes === 0 ? frame().then(now) : Math.max(...drawn());
    },
  };
})();
