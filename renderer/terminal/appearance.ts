import type { ITerminalOptions, ITheme } from '@xterm/xterm';
import { terminalColours } from '../../app/terminal-colours';

const BUNDLED_FONTS = '"JetBrains Mono Variable", "Bellows Symbols 2", "Bellows Symbols", monospace';
/** One character from each bundled subset. */
const FONT_SAMPLE = 'aāяѠαế⎿⏸';

const DARK: ITheme = {
  selectionBackground: '#74b3f755',
  black: '#2f2f33',
  red: '#fa7a7a',
  green: '#3ed08c',
  yellow: '#f7c724',
  blue: '#74b3f7',
  magenta: '#cf9bf5',
  cyan: '#56cfd8',
  white: '#d4d4d8',
  brightBlack: '#85858d',
  brightRed: '#fda4a4',
  brightGreen: '#7be3b1',
  brightYellow: '#fbdd74',
  brightBlue: '#a3cdfa',
  brightMagenta: '#e2bffa',
  brightCyan: '#8ee3e9',
  brightWhite: '#fafafa',
};
const LIGHT: ITheme = {
  selectionBackground: '#1c64c433',
  black: '#1f1f23',
  red: '#c42b2b',
  green: '#0f7a48',
  yellow: '#8f6200',
  blue: '#1c64c4',
  magenta: '#8b3ac2',
  cyan: '#0b7480',
  white: '#a1a1aa',
  brightBlack: '#64646c',
  brightRed: '#dc4040',
  brightGreen: '#16925a',
  brightYellow: '#a87600',
  brightBlue: '#2f7be0',
  brightMagenta: '#a252d9',
  brightCyan: '#118c9a',
  brightWhite: '#d4d4d8',
};

export function loadTerminalFonts(): Promise<unknown> {
  return Promise.allSettled([document.fonts.load(`13px ${BUNDLED_FONTS}`, FONT_SAMPLE)]);
}

export function appearance(dark: boolean, font: string, fontSize: number): ITerminalOptions {
  const { background, foreground } = terminalColours[dark ? 'dark' : 'light'];
  return {
    theme: { ...(dark ? DARK : LIGHT), background, foreground, cursor: foreground, cursorAccent: background },
    // A CLI that chose its colours for a dark terminal must stay legible on a light one.
    minimumContrastRatio: dark ? 1 : 4.5,
    fontFamily: font === '' ? BUNDLED_FONTS : `${JSON.stringify(font)}, ${BUNDLED_FONTS}`,
    fontSize,
  };
}
