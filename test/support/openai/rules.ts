/** What the Responses API's documentation forbids, as a scripted server enforces it. */

export class Rejection extends Error {
  constructor(
    message: string,
    readonly param: string | null = null,
    readonly code: string | null = null,
    readonly status = 400,
  ) {
    super(message);
  }
}

const COMMON = ['model', 'input', 'instructions', 'previous_response_id'];
const PARAMETERS = {
  '/v1/responses': [...COMMON, 'tools', 'prompt_cache_key', 'include', 'store', 'stream', 'context_management'],
  '/v1/responses/compact': [...COMMON, 'prompt_cache_key'],
  '/v1/responses/input_tokens': [...COMMON, 'tools'],
};
const INPUT_TYPES = ['message', 'reasoning', 'function_call', 'function_call_output', 'compaction'];

export function checkParameters(path: string, body) {
  const allowed = PARAMETERS[path];
  if (!allowed) throw new Rejection(`No such endpoint: ${path}`, null, null, 404);
  const unknown = Object.keys(body).find((name) => !allowed.includes(name));
  if (unknown) throw new Rejection(`Unknown parameter: '${unknown}'.`, unknown, 'unknown_parameter');
  if (typeof body.model !== 'string') throw new Rejection("Missing required parameter: 'model'.", 'model');
  for (const { type, compact_threshold } of body.context_management ?? []) {
    if (type !== 'compaction' || !(compact_threshold >= 1000)) throw new Rejection('Bad threshold.', 'threshold');
  }
}

/** `issued` has each encrypted item as it was given out. `windows` has the output of each standalone compaction. */
export function checkContext(items, issued: Map<string, string>, windows: Map<string, string>, allowed: string[]) {
  const open = new Set<string>();
  const ids = new Set<string>();
  for (const [index, item] of items.entries()) {
    const reject = (message: string) => new Rejection(message, `input[${index}]`);
    if (![...INPUT_TYPES, ...allowed].includes(item.type)) throw reject(`Invalid value: '${item.type}'.`);
    if ('created_by' in item) throw reject("Unknown parameter: 'created_by'.");
    if (item.id && ids.has(item.id)) throw reject(`Duplicate item found with id ${item.id}.`);
    ids.add(item.id);
    if (item.type === 'reasoning' || item.type === 'compaction') {
      if (item.encrypted_content === undefined) throw reject(`Item with id '${item.id}' not found.`);
      if (issued.get(item.id) !== item.encrypted_content)
        throw new Rejection('The encrypted content could not be verified.', null, 'invalid_encrypted_content');
    }
    if (item.type === 'reasoning' && !items[index + 1]?.id)
      throw reject(`Item '${item.id}' of type 'reasoning' was provided without its required following item.`);
    const window = windows.get(item.id);
    if (window && JSON.stringify(items.slice(0, index + 1)) !== window) throw reject('A compacted window was pruned.');
    if (item.type === 'function_call') open.add(item.call_id);
    if (item.type === 'function_call_output' && !open.delete(item.call_id))
      throw reject(`No tool call found for function call output with call_id ${item.call_id}.`);
  }
  if (open.size > 0) throw new Rejection(`No tool output found for function call ${[...open][0]}.`, 'input');
}
