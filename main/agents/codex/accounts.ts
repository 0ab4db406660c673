import type { AccountSupport } from '../adapter';
import { codexHome } from './config';
import { askPlan } from './plan';

export const accounts: AccountSupport = {
  folderVariable: 'CODEX_HOME',
  folder: codexHome,
  conversationFolders: ['sessions', 'archived_sessions'],
  loginVariables: /^(CODEX_(API_KEY|ACCESS_TOKEN)|OPENAI_(API_KEY|BASE_URL|ORGANIZATION|PROJECT))$/i,
  login: ['login'],
  presets: [],
  askPlan,
};
