// Takes a question from ssh to Bellows, and prints the answer, which is thus never on a disk or a command line.
const { connect } = require('node:net');

const { BELLOWS_ASKPASS_ADDRESS: address, BELLOWS_ASKPASS_LOGIN: login, SSH_ASKPASS_PROMPT: hint } = process.env;
// Microsoft's ssh quotes loosely, so that a question may come in pieces.
const prompt = process.argv.slice(2).join(' ');

// To be told nothing is to be declined.
process.exitCode = 1;
const socket = connect(address);
socket.write(`${JSON.stringify({ login, hint, prompt })}\n`);
socket.on('error', (error) => console.error(`Bellows could not be asked: ${error.message}`));
socket.on('data', (answer) => {
  process.exitCode = 0;
  process.stdout.write(answer);
});
