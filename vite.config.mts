import { chmod } from 'node:fs/promises';
import { builtinModules } from 'node:module';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type UserConfig } from 'vite';

/** The notices of the libraries in a bundle, which their licences ask us to ship with it. */
const license = { fileName: 'licenses.md' };

/** The bundler's import would read `process.title`, at which Node 22 aborts in a Windows console that has none. */
const globalProcess: Plugin = {
  name: 'global-process',
  transform: {
    filter: { code: 'node:process' },
    handler: (code) => code.replace(/^import process from ['"]node:process['"];/m, ''),
  },
};

/** A CommonJS bundle that needs no node_modules but node-pty, which is native. */
function nodeBundle(part: string, name: string, entry: string): UserConfig {
  return {
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ssr: true,
      license,
      target: 'node18',
      outDir: `dist/${part}`,
      // A running engine may still load a chunk, so a rebuild overwrites files and removes none.
      emptyOutDir: false,
      rolldownOptions: {
        input: { [name]: entry },
        plugins: [globalProcess],
        external: ['electron', 'node-pty', 'bufferutil', 'utf-8-validate', /^node:/, ...builtinModules],
        output: { format: 'cjs', entryFileNames: '[name].js', chunkFileNames: '[name].js', dynamicImportInCjs: false },
      },
    },
  };
}

const parts: Record<string, UserConfig> = {
  renderer: {
    root: 'renderer',
    base: './',
    plugins: [react()],
    build: {
      target: 'chrome114',
      license,
      outDir: '../dist/renderer',
      emptyOutDir: true,
      // The content security policy allows no font from a data: address.
      assetsInlineLimit: 0,
      // The bundle comes from the local disk, where splitting it gains nothing.
      chunkSizeWarningLimit: 4000,
    },
  },
  cli: {
    ...nodeBundle('cli', 'bellows', 'main/cli/bellows.ts'),
    plugins: [{ name: 'executable', writeBundle: () => chmod('dist/cli/bellows.js', 0o755) }],
  },
  desktop: nodeBundle('desktop', 'main', 'main/desktop/main.ts'),
  preload: nodeBundle('preload', 'preload', 'preload/preload.ts'),
  // Both hosts read usage on threads that run this one file.
  usage: nodeBundle('usage', 'worker', 'main/usage/worker.ts'),
  // CLIs start this one file as an MCP server, whichever host the engine has.
  mcp: nodeBundle('mcp', 'server', 'main/mcp/main.ts'),
};

export default defineConfig(({ mode }) => {
  const part = parts[mode];
  if (!part) throw new Error(`Choose the part to build with --mode: ${Object.keys(parts).join(', ')}.`);
  return { logLevel: 'warn', ...part };
});
