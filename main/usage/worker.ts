import { parentPort, workerData } from 'node:worker_threads';
import { collect } from './collect';
import { scan } from './scan';
import type { Job } from './threads';

async function run(job: Job): Promise<void> {
  parentPort?.postMessage(job.name === 'scan' ? scan(job.input) : await collect(job.input));
}

void run(workerData);
