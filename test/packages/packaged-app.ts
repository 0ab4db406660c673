import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, type Configuration, DIR_TARGET, Platform } from 'electron-builder';
import { repository } from '../support/throwaway-home';

/** The first to have the fuse for the file protocol. */
const FILE_FUSE_SINCE = 29;

export interface PackagedApp {
  program: string;
  archive: string;
}

/** Packages the built app for this system, unsigned, into `output`. */
export async function packageApp(output: string): Promise<PackagedApp> {
  let folder = '';
  await build({
    projectDir: repository,
    targets: Platform.current().createTarget(DIR_TARGET),
    config: {
      directories: { output },
      mac: { identity: null },
      afterPack: ({ appOutDir }) => {
        folder = appOutDir;
      },
      ...otherElectron(process.env.ELECTRON_OVERRIDE_DIST_PATH),
    },
  });
  if (process.platform === 'darwin') {
    const contents = join(folder, 'Bellows.app', 'Contents');
    return { program: join(contents, 'MacOS', 'Bellows'), archive: join(contents, 'Resources', 'app.asar') };
  }
  const program = join(folder, process.platform === 'win32' ? 'Bellows.exe' : 'bellows-desktop');
  return { program, archive: join(dirname(program), 'resources', 'app.asar') };
}

function otherElectron(electronDist: string | undefined): Configuration {
  if (!electronDist) return {};
  const electronVersion = readFileSync(join(electronDist, 'version'), 'utf8').trim();
  const old = Number.parseInt(electronVersion, 10) < FILE_FUSE_SINCE;
  return {
    electronDist,
    electronVersion,
    // The configuration's schema has no way to say that a fuse is left alone.
    beforePack: ({ packager }) => void (old && delete packager.config.electronFuses.grantFileProtocolExtraPrivileges),
  };
}
