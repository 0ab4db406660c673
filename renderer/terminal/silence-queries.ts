import type { IFunctionIdentifier, IParser } from '@xterm/xterm';

const CSI_QUERIES: readonly IFunctionIdentifier[] = [
  { final: 'c' }, // DA1
  { prefix: '>', final: 'c' }, // DA2
  { final: 'n' }, // DSR and CPR
  { prefix: '?', final: 'n' },
  { intermediates: '$', final: 'p' }, // DECRQM
  { prefix: '?', intermediates: '$', final: 'p' },
  { prefix: '>', final: 'q' }, // XTVERSION
  { prefix: '?', final: 'u' }, // kitty keyboard flags
  { final: 't' }, // window reports
];
const COLOUR_COMMANDS = [4, 10, 11, 12];
const CLIPBOARD = 52;

/** The engine's mirror answers every query. A second answer from the view would reach the program as typed keys. */
export function silenceQueries(parser: IParser): void {
  for (const query of CSI_QUERIES) parser.registerCsiHandler(query, () => true);
  parser.registerDcsHandler({ intermediates: '$', final: 'q' }, () => true); // DECRQSS
  for (const command of COLOUR_COMMANDS) parser.registerOscHandler(command, (data) => data.includes('?'));
  parser.registerOscHandler(CLIPBOARD, () => true);
}
