type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'metaKey' | 'ctrlKey' | 'altKey' | 'shiftKey'>;

const PUNCTUATION: Readonly<Record<string, string>> = {
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
};

const MAC_SIGNS: Readonly<Record<string, string>> = { Cmd: '⌘', Ctrl: '⌃', Alt: '⌥', Shift: '⇧', Enter: '↩' };
const ARROWS: Readonly<Record<string, string>> = { Left: '←', Right: '→', Up: '↑', Down: '↓' };

export function isModifier(key: string): boolean {
  return ['Meta', 'Control', 'Alt', 'Shift', 'AltGraph'].includes(key);
}

/** The Electron accelerator for a key press, or null for a modifier alone. */
export function acceleratorOf(press: KeyPress, platform: string): string | null {
  if (isModifier(press.key)) return null;
  // A Latin letter follows the layout. Shift and other scripts change what the rest type, so those go by position.
  const name = /^[a-z]$/i.test(press.key)
    ? press.key.toUpperCase()
    : (PUNCTUATION[press.code] ?? press.code.replace(/^(Key|Digit|Arrow)/, ''));
  const system = platform === 'darwin' ? 'Cmd' : 'Super';
  return [press.metaKey && system, press.ctrlKey && 'Ctrl', press.altKey && 'Alt', press.shiftKey && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

export function displayKeys(accelerator: string, platform: string): string {
  const parts = accelerator.split('+').map((part) => ARROWS[part] ?? part);
  return platform === 'darwin' ? parts.map((part) => MAC_SIGNS[part] ?? part).join('') : parts.join('+');
}
