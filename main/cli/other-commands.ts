import type { Command } from 'commander';
import { addAccount } from './commands/account';
import { addAttach } from './commands/attach';
import { addBrowser } from './commands/browser';
import { addChat } from './commands/chat';
import { addCli } from './commands/cli';
import { addDoctor } from './commands/doctor';
import { addGit } from './commands/git';
import { addLifecycle } from './commands/lifecycle';
import { addLimits } from './commands/limits';
import { addLog } from './commands/log';
import { addMachine } from './commands/machine';
import { addMcp } from './commands/mcp';
import { addNew } from './commands/new';
import { addOrchestrate } from './commands/orchestrate';
import { addSet } from './commands/set';
import { addStart } from './commands/start';
import { addTask } from './commands/task';
import { addUsage } from './commands/usage';

export function addOtherCommands(program: Command): void {
  for (const add of [
    addStart,
    addNew,
    addAttach,
    addGit,
    addOrchestrate,
    addTask,
    addSet,
    addLimits,
    addUsage,
    addLog,
    addAccount,
    addChat,
    addMachine,
    addCli,
    addMcp,
    addBrowser,
    addLifecycle,
    addDoctor,
  ])
    add(program);
}
