/** `npm run bench:changes`: opening large diffs in Chromium while keys echo in another pane, and the cost of idle agents. */
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { paneOf } from '../e2e/main-job';
import { chromiumOnPath } from '../setup/chromium';
import { folderAt, makeRepository } from '../support/repository';
import { serveApp } from '../support/served-app';
import { makeThrowawayHome } from '../support/throwaway-home';

const RUNS = 3;
const IDLE_AGENTS = 30;
const IDLE_SECONDS = 20;
/** Files, and the lines that change in each. */
const CASES = [
  [10, 50],
  [1000, 50],
  [1, 50_000],
  [10_000, 50],
];

/** Half of the changed lines are removed ones and half are added, with an unchanged line between each pair. */
function sources(files: number, lines: number, version: number) {
  const line = (file: number, n: number) =>
    `export const value${n} = compute('${file}', ${n % 2 ? version : 0}); // step ${n}\n`;
  const text = (file: number) => Array.from({ length: lines }, (_, n) => line(file, n)).join('');
  return Object.fromEntries(
    Array.from({ length: files }, (_, file) => [`src/${file % 40}/file${file}.ts`, text(file)]),
  );
}

/** Runs in the page: presses a key in the first terminal every 20 ms, clicks the tab, and waits for coloured lines. */
async function open(tab: HTMLElement | null) {
  const [terminal] = globalThis.probe.terminals;
  const echoes: number[] = [];
  let typing = true;
  const typed = (async () => {
    while (typing) {
      // Counted from when the key was due, so that a busy page counts against it.
      const due = performance.now() + 20;
      await new Promise((resolve) => setTimeout(resolve, 20));
      await new Promise((resolve) => {
        const listener = terminal.onWriteParsed(() => resolve(listener.dispose()));
        terminal.input(echoes.length % 2 ? '\x7f' : 'x');
      });
      echoes.push(performance.now() - due);
    }
  })();
  const start = performance.now();
  const until = async (selector: string) => {
    while (tab && !document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  };
  tab?.click();
  const times = { shown: await until('.diff-line code'), coloured: await until('.diff .hljs-keyword') };
  await new Promise((resolve) => setTimeout(resolve, 500));
  typing = false;
  await typed;
  if (echoes.length % 2) terminal.input('\x7f');
  return { ...times, echoes };
}

const share = (values: number[], part: number) =>
  Math.round([...values].sort((a, b) => a - b)[Math.ceil(part * values.length) - 1]);
const describeEchoes = (echoes: number[]) =>
  `key echo median ${share(echoes, 0.5)} ms, 95th percentile ${share(echoes, 0.95)} ms, worst ${share(echoes, 1)} ms`;

async function main() {
  const home = makeThrowawayHome();
  const trace = join(home.home, 'trace');
  appendFileSync(join(home.home, '.bash_profile'), `export GIT_TRACE='${trace}'\n`);
  const app = await serveApp(home.env);
  const browser = await chromium.launch({ executablePath: chromiumOnPath(), args: ['--disable-3d-apis'] });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript({ path: join(__dirname, 'terminal', 'probe.js') });
    await app.bellows('new', 'shell', '--name', 'typist', '--cwd', home.project, '--', 'cat');
    await page.goto(app.url);
    await paneOf(page, 'typist').waitFor();
    await sleep(1000);
    console.log(`No diff: ${describeEchoes((await page.evaluate(open, null)).echoes)}`);

    for (const [files, lines] of CASES) {
      const name = `${files}x${lines}`;
      const { root } = makeRepository(home.home, join(home.home, name), sources(files, lines, 1));
      await app.bellows('new', 'shell', '--name', name, '--cwd', root, '--worktree');
      const worktree = folderAt(home.home, (await app.agents()).at(-1).cwd);
      const tab = (label: string) => paneOf(page, name).getByRole('button', { name: label, exact: true });
      const runs = [];
      for (let run = 0; run < RUNS; run++) {
        // Nothing is warm: the page has not loaded the view, and the engine has not seen these files.
        await tab('Terminal').click();
        await page.reload();
        await sleep(4000);
        worktree.write(sources(files, lines, run + 2));
        runs.push(await tab('Changes').evaluate(open));
      }
      const times = (what: string) => runs.map((run) => Math.round(run[what])).join(', ');
      console.log(
        `${files} files, ${files * lines} changed lines: shown in ${times('shown')} ms, coloured in ${times('coloured')} ms`,
      );
      console.log(`  ${describeEchoes(runs.flatMap((run) => run.echoes))}`);
      await app.bellows('rm', name);
    }

    makeRepository(home.home, home.project, sources(100, 50, 1));
    for (let n = 0; n < IDLE_AGENTS; n++) await app.bellows('new', 'shell', '--cwd', home.project, '--worktree');
    // Each is read once after it starts.
    for (let tries = 0; tries < 12 && readFileSync(trace).length > 0; tries++) {
      writeFileSync(trace, '');
      await sleep(5000);
    }
    await sleep(IDLE_SECONDS * 1000);
    const gits = readFileSync(trace, 'utf8').split('built-in: git').length - 1;
    console.log(`${IDLE_AGENTS} idle agents in worktrees: git ran ${gits} times in ${IDLE_SECONDS} s`);
  } finally {
    await browser.close();
    await app.stop();
    home.remove();
  }
}

void main();
