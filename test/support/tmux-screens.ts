/** What every pane shows, for a test that looks while no engine runs. */
export function tmuxScreens({ tmux }: { tmux(...args: string[]): string }): string {
  const panes = tmux('list-panes', '-aF', '#{pane_id}').trim().split('\n');
  return panes.map((pane) => tmux('capture-pane', '-p', '-t', pane)).join('\n');
}
