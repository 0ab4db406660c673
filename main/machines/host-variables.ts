import type { Environment } from './machine';

/** Set by Electron, an AppImage, a Bellows above us, or the terminal that started us and that an agent is not in. */
const HOST =
  /^(ELECTRON_.*|CHROME_DESKTOP|ORIGINAL_XDG_CURRENT_DESKTOP|APPDIR|APPIMAGE|ARGV0|OWD|BELLOWS_(?!HOME$).*|TMUX(_PANE)?|STY|WINDOWID|COLUMNS|LINES|TERM_(PROGRAM.*|SESSION_ID)|(ITERM|KITTY|WEZTERM|GHOSTTY|VSCODE|KONSOLE|ZELLIJ|WT)_.*|ZELLIJ|VTE_VERSION|LC_TERMINAL.*|COLORFGBG)$/;
/** Set by `npm start`. npm writes them in lower case, and users write their own in upper. */
const NPM = /^(npm_.*|INIT_CWD|NODE|COLOR)$/;
const PATH_LISTS = /^(PATH|LD_LIBRARY_PATH|XDG_DATA_DIRS|GSETTINGS_SCHEMA_DIR)$/i;

/** The host's variables, less those that came with the way it was started. */
export function withoutHost(platform: NodeJS.Platform, env: Environment): Environment {
  const underNpm = 'npm_lifecycle_event' in env;
  const separator = platform === 'win32' ? ';' : ':';
  const isHosts = (folder: string): boolean =>
    Boolean(env.APPDIR && folder.startsWith(env.APPDIR)) ||
    (underNpm && /[\\/](node_modules[\\/]\.bin|node-gyp-bin)$/.test(folder));

  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => {
      if (HOST.test(name) || (underNpm && NPM.test(name))) return [];
      if (!PATH_LISTS.test(name)) return [[name, value]];
      const kept = value.split(separator).filter((folder) => folder && !isHosts(folder));
      return kept.length > 0 ? [[name, kept.join(separator)]] : [];
    }),
  );
}
