import { parseArgs } from 'node:util';
import { Refusal } from '../../../app/refusal';
import { parseModel } from '../../../app/settings/chat-values';
import type { CliChoices } from '../../../app/settings/resolve';

export function readChoices(args: readonly string[]): CliChoices {
  const options = { model: { type: 'string', short: 'm' } } as const;
  const { values, positionals } = parseArgs({ args: [...args], options, strict: false });
  const { model, ...others } = values;
  if (typeof model === 'boolean' || positionals.length + Object.keys(others).length > 0) {
    throw new Refusal('The chat takes one argument, --model NAME. The rest is in its settings.');
  }
  return model === undefined ? {} : { 'chat.model': { text: parseModel(model), origin: '--model' } };
}
