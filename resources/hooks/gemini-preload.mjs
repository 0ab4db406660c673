// Loaded into Gemini CLI's process for one launch: see main/agents/gemini/preload.ts. Gemini takes settings for one
// launch only from a file that root owns, so this goes through the classes that its core library exports.
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { addServers } from './gemini-mcp.mjs';
import { takeSettings } from './preload.cjs';

/** How Gemini's entry script loads its core library, whose file has another name in each release. */
const CORE = /\bimport\("(\.\/dist-\w+\.js)"\)/;
/** All that is used of it. A release that lacks any of these runs as it is, and Bellows says what that costs. */
const NEEDED = `applyAdminAllowlist tokenLimit CompressionStatus uiTelemetryService.addEvent
  GeminiClient.prototype.tryCompressChat HookSystem.prototype.initialize HookSystem.prototype.registerHook
  Config.prototype.initialize Config.prototype.waitForMcpInit Config.prototype.getMcpServers
  Config.prototype.getMcpEnabled Config.prototype.getRemoteAdminSettings Config.prototype.getActiveModel
  Config.prototype.getCompressionThreshold`.split(/\s+/);

// The first process only starts the real one, with this variable, and starts it again for a restart.
const settings = process.env.GEMINI_CLI_NO_RELAUNCH && takeSettings();
if (settings && existsSync(process.argv[1] ?? '')) await join(realpathSync(process.argv[1]), settings);

async function join(entry, launch) {
  const library = CORE.exec(readFileSync(entry, 'utf8'))?.[1];
  const core = library && (await import(new URL(library, pathToFileURL(entry))));
  if (!NEEDED.every((path) => path.split('.').reduce((object, name) => object?.[name], core))) return;
  keepNotes(core, launch.notes);
  tellWhenReady(core, launch.ready);
  addHooks(core, launch.hooks);
  addServers(core, launch.servers);
  if (launch.threshold !== null) limitContext(core, launch.threshold);
}

/** Has `then` see each call of a method, before the method itself. */
function before(object, name, then) {
  const method = object[name];
  object[name] = function (...args) {
    then.apply(this, args);
    return method.apply(this, args);
  };
}

function keepNotes({ Config, GeminiClient, CompressionStatus, uiTelemetryService }, path) {
  function note(type, facts) {
    try {
      appendFileSync(path, `${JSON.stringify({ type, at: Date.now(), ...facts })}\n`, { mode: 0o600 });
    } catch {
      // A full disk is no reason to break the CLI, and Bellows reports it.
    }
  }
  // Not sooner, since a Gemini that starts a sandbox leaves the work to one in there, which lacks this script.
  before(Config.prototype, 'initialize', () => note('started'));
  // This feeds Gemini's own /stats, whether or not its telemetry is on.
  before(uiTelemetryService, 'addEvent', ({ 'event.name': name, model, usage }) => {
    if (name === 'gemini_cli.api_response') note('request', { id: randomUUID(), model, usage });
  });
  const { tryCompressChat } = GeminiClient.prototype;
  GeminiClient.prototype.tryCompressChat = async function (promptId, asked = false, ...rest) {
    const result = await tryCompressChat.call(this, promptId, asked, ...rest);
    if (result?.compressionStatus === CompressionStatus.COMPRESSED)
      note('compacted', { asked, before: result.originalTokenCount, after: result.newTokenCount });
    return result;
  };
}

function tellWhenReady({ Config }, path) {
  const { initialize } = Config.prototype;
  Config.prototype.initialize = function (...args) {
    const initialized = initialize.apply(this, args);
    Promise.allSettled([initialized.then(() => this.waitForMcpInit())])
      .then(() => writeFileSync(path, '', { mode: 0o600 }))
      .catch(() => {});
    return initialized;
  };
}

/** Gemini makes no hook system where the user has turned hooks off. */
function addHooks({ HookSystem }, hooks) {
  before(HookSystem.prototype, 'initialize', function () {
    for (const [event, hook] of Object.entries(hooks)) this.registerHook(hook, event);
  });
}

/** Gemini asks before each request, so the share is always that of the model in use. */
function limitContext({ Config, tokenLimit }, tokens) {
  const { getCompressionThreshold } = Config.prototype;
  Config.prototype.getCompressionThreshold = async function () {
    return Math.min(tokens / tokenLimit(this.getActiveModel()), (await getCompressionThreshold.call(this)) ?? 1);
  };
}
