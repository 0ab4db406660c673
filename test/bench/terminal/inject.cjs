/** Loaded into Electron with `-r`: puts the probe in the page, and prints when the window has become usable. */
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { app } = require('electron');

const probe = readFileSync(join(__dirname, 'probe.js'), 'utf8');

app.on('web-contents-created', (_event, contents) => {
  contents.on('did-navigate', async () => {
    const at = await contents.mainFrame.executeJavaScript(`${probe}; probe.usable(${process.env.BENCH_PANES})`);
    console.log(`usable ${at}`);
  });
});
