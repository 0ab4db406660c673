// Preloaded into an engine. At SIGUSR2 its clock jumps two hours, as if the computer had slept.
const realNow = Date.now;
let slept = 0;
Date.now = () => realNow() + slept;
process.on('SIGUSR2', () => {
  slept = 2 * 3_600_000;
});
