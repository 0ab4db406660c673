import type { StartScriptedCli } from '../scripted-cli';
import { writeCodexHome } from './home';
import { startResponsesServer } from './responses-server';

export const startCodex: StartScriptedCli = async (home, folders) => {
  const { url, script, requests, close } = await startResponsesServer();
  const codexHome = await writeCodexHome(home, url, folders);
  return { kind: 'codex', env: { CODEX_HOME: codexHome }, args: [], script, requests, close };
};
