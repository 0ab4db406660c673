import type { AccountSupport, Preset } from '../adapter';
import { configPath } from './locations';

/** It names no model: DeepSeek maps Claude's model names to its current ones, whose own names change. */
const deepseek: Preset = {
  id: 'deepseek',
  title: 'DeepSeek',
  env: { ANTHROPIC_BASE_URL: 'https://api.deepseek.com/anthropic' },
  keyVariable: 'ANTHROPIC_AUTH_TOKEN',
};

export const accounts: AccountSupport = {
  folderVariable: 'CLAUDE_CONFIG_DIR',
  folder: configPath,
  conversationFolders: ['projects'],
  loginVariables:
    /^(ANTHROPIC_\w+|CLAUDE_CODE_(OAUTH_\w+|API_KEY_\w+|SUBAGENT_MODEL|USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE)))$/i,
  login: ['auth', 'login'],
  presets: [deepseek],
};
