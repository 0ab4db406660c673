import { folderAt, makeRepository } from '../../support/repository';
import { startTestEngine } from '../../support/test-engine';

/** An engine whose project is a repository. Its agents are shells, and the test makes their edits. */
export async function withRepository(files = { 'a.txt': 'one\ntwo\nthree\n' }, prepare?) {
  const engine = await startTestEngine(prepare);
  await engine.set('terminal.backend', 'pty');
  const main = makeRepository(engine.home, engine.project, files);
  const inWorktree = async (name: string, params = {}) => {
    const agent = await engine.create({ name, worktree: true, args: ['sh'], ...params });
    return { ...agent, ...folderAt(engine.home, (await agent.view()).worktree.folder) };
  };
  const setForProject = (key: string, value: string) =>
    engine.call('settings.set', { key, value, scope: { project: engine.project } });
  const problems = async () => (await engine.call('workspace.watch', {})).problems.join('\n');
  return { ...engine, main, inWorktree, setForProject, problems };
}
