/** The least that an Electron app can do, in a window of Bellows's size. */
const { app, BrowserWindow } = require('electron');

void app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 900 }).loadURL('data:text/html,Empty'));
