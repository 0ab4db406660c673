import { contextOf, type ModelRequest } from '../../../app/agent/signals';

const LINE_START = Buffer.from('{"parentUuid":');
const USAGE = Buffer.from('"usage":{"input_tokens":');
const HEAD_BYTES = 384;
/** Room for the fields between a message's content and its usage. */
const LEAD_BYTES = 128;

/** Fields that open no object and escape nothing. */
const FLAT = String.raw`(?:"\w+":(?:null|true|false|"[\w .:-]*"),)*?`;
const NAME = String.raw`"([\w.:@/[\]-]+)",`;
const HEAD = new RegExp(
  String.raw`^\{${FLAT}"message":\{(?=${FLAT}"id":${NAME})(?=${FLAT}"model":${NAME})${FLAT}"content":\[`,
);
const TAIL = new RegExp(
  String.raw`\],"stop_reason":(?:null|"\w+"),${FLAT}"usage":\{"input_tokens":(\d{1,15}),` +
    String.raw`"cache_creation_input_tokens":(\d{1,15}),"cache_read_input_tokens":(\d{1,15}),` +
    String.raw`(?=[^[]*?"output_tokens":(\d{1,15})[,}])[^[]*?"ephemeral_1h_input_tokens":(\d{1,15})[,}]` +
    String.raw`.*?"type":"assistant",${FLAT}"timestamp":"([^"]+)".*\}\r?$`,
);

/**
 * Takes a reply's figures from the two ends of its line. Decoding and parsing the content between them would be most
 * of the cost of reading a history. Null unless the line has the CLI's usual layout, and then it must be parsed.
 */
export function skimReply(line: Buffer): { request: ModelRequest; at: number } | null {
  const head = HEAD.exec(line.toString('latin1', 0, HEAD_BYTES));
  const usage = head ? line.lastIndexOf(USAGE) : -1;
  // After a crash, half of one line and the whole of the next may be joined.
  if (!head || usage === -1 || line.includes(LINE_START, 1)) return null;
  const tail = TAIL.exec(line.toString('latin1', Math.max(0, usage - LEAD_BYTES)));
  if (!tail || tail[0].includes('"isApiErrorMessage":true')) return null;
  const request = {
    id: head[1] ?? '',
    model: head[2] ?? '',
    input: Number(tail[1]),
    cacheWrite: Number(tail[2]),
    cacheRead: Number(tail[3]),
    output: Number(tail[4]),
    cacheWriteHour: Number(tail[5]),
  };
  const at = Date.parse(tail[6] ?? '');
  return Number.isNaN(at) || contextOf(request) === 0 ? null : { request, at };
}
