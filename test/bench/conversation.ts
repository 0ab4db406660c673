/** `npm run bench:conversation [-- MEGABYTES]`: the Conversation tab on a generated transcript, in Chromium. */
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { chromium } from '@playwright/test';
import { entries } from '../../main/agents/claude/entries';
import { openConversation } from '../../main/conversation/conversation';
import { readEntries } from '../../main/conversation/read-entries';
import { LocalMachine } from '../../main/machines/local';
import { paneOf, startAgent } from '../e2e/main-job';
import { chromiumOnPath } from '../setup/chromium';
import { startClaude } from '../support/claude';
import { stopAndLengthen } from '../support/long-conversation';
import { serveApp } from '../support/served-app';
import { makeThrowawayHome } from '../support/throwaway-home';

const megabytes = Number(process.argv[2] ?? 100);
const SCROLLED_FRAMES = 600;
const PIXELS_A_FRAME = 40;

async function timed(what: string, job: () => Promise<unknown>) {
  const start = performance.now();
  await job();
  console.log(`${what}: ${Math.round(performance.now() - start)} ms`);
}

/** The engine's part, in this process, where its pauses can be seen. */
async function measureReading(machine, path: string) {
  const files = [{ path, length: null }];
  const conversation = openConversation(machine, entries, files);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const memory = process.memoryUsage.rss();
  delay.enable();
  await timed('Last page', () => conversation.before());
  await timed('Finding every compaction and rewind', () => conversation.outline());
  await timed('Search with no match', () => conversation.search('walrus'));
  await timed('Every entry, as for a carry-over', () => readEntries(machine, entries, files, () => {}));
  console.log(`Longest pause of the thread: ${Math.round(delay.max / 1e6)} ms`);
  console.log(`Memory gained: ${Math.round((process.memoryUsage.rss() - memory) / 1e6)} MB`);
}

/** Runs in the page: scrolls back steadily, and gives the time between frames. */
async function scrollBack(list: Element, [frames, pixels]: number[]) {
  const gaps = [];
  let last = await new Promise<number>(requestAnimationFrame);
  list.dispatchEvent(new Event('wheel'));
  while (gaps.length < frames) {
    list.scrollBy(0, -pixels);
    const now = await new Promise<number>(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps.sort((a, b) => a - b);
}

async function main() {
  const home = makeThrowawayHome();
  const claude = await startClaude(home.home, [home.project]);
  const app = await serveApp(home.env);
  const browser = await chromium.launch({ executablePath: chromiumOnPath() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(app.url);
    await startAgent(page, claude, home.project, 'long');
    const { path, turns } = await stopAndLengthen(app, home.home, 'long', megabytes);
    console.log(`${megabytes} MB, ${turns} turns`);
    const pane = paneOf(page, 'long');
    await timed('From the click to the newest reply on screen', async () => {
      await pane.getByRole('button', { name: 'Conversation', exact: true }).dispatchEvent('click');
      await page.waitForFunction(
        (text) =>
          [...document.querySelectorAll('[role=log] p')].some(
            (p) => p.textContent === text && getComputedStyle(p).visibility === 'visible',
          ),
        `Turn ${turns} is done.`,
      );
    });
    await pane.getByRole('button', { name: /earlier compactions$/ }).waitFor();
    const gaps = await pane.getByRole('log').evaluate(scrollBack, [SCROLLED_FRAMES, PIXELS_A_FRAME]);
    const [median, slow, worst] = [0.5, 0.95, 1].map((share) => Math.round(gaps[Math.ceil(share * gaps.length) - 1]));
    console.log(`Frames while scrolling back: median ${median} ms, 95th percentile ${slow} ms, worst ${worst} ms`);
    await measureReading(new LocalMachine(home.env), path);
  } finally {
    await browser.close();
    await app.stop();
    await claude.close();
    home.remove();
  }
}

void main();
