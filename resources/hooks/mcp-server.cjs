// On Windows, runs the MCP server that the variable named by the first argument describes, as JSON.
const { spawn } = require('node:child_process');

const { file, args, options, withheld } = JSON.parse(process.env[process.argv[2]]);
for (const name of ['ELECTRON_RUN_AS_NODE', ...withheld]) delete process.env[name];
// Unlike a copy of it, `process.env` takes PATH and Path for one variable.
Object.assign(process.env, options.env);
spawn(file, args, { ...options, env: process.env, stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
