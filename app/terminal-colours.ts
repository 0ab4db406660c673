/** The views paint with these, and the engine reports them to a CLI that asks, so that its own theme suits ours. */
export const terminalColours = {
  dark: { background: '#1b1b1d', foreground: '#e4e4e7' },
  light: { background: '#ffffff', foreground: '#1f1f23' },
} as const;
