import { pathToFileURL } from 'node:url';
import { Refusal } from '../../../../app/refusal';
import type { Environment } from '../../../machines/machine';
import type { Place } from '../../adapter';
import { pluginPath } from './plugin-bridge';

/** By runtime: the variable that holds its options, and the option that loads a script first. */
const RUNTIMES = {
  node: { variable: 'NODE_OPTIONS', load: (path: string) => `--require ${JSON.stringify(path)}` },
  'node-module': { variable: 'NODE_OPTIONS', load: (path: string) => `--import ${fileAddress(path)}` },
  bun: { variable: 'BUN_OPTIONS', load: bunOption },
};

/** `pathToFileURL` knows only this computer's paths, and no other machine runs Windows. */
function fileAddress(path: string): string {
  if (!path.startsWith('/')) return pathToFileURL(path).href;
  return `file://${path.split('/').map(encodeURIComponent).join('/')}`;
}

/** Bun would keep quotes as part of the path. */
function bunOption(path: string): string {
  if (/^\/.*[?\\]/.test(path)) {
    throw new Refusal(`This CLI cannot load ${path}. Give Bellows a data folder with no ? or \\ in its path.`);
  }
  return `--preload ${path.replace(/[\s"'\\]/g, '\\$&')}`;
}

/** The variables that load one of resources/hooks ahead of a CLI, and hand it `settings`: see preload.cjs there. */
export function preloading(
  place: Place,
  runtime: keyof typeof RUNTIMES,
  script: string,
  settings: object,
): Environment {
  const { variable, load } = RUNTIMES[runtime];
  const before = place.env[variable];
  return {
    [variable]: `${before ?? ''} ${load(pluginPath(place, script))}`.trim(),
    BELLOWS_PRELOAD: JSON.stringify({ variable, before, settings }),
  };
}
