import type { FunctionTool } from 'openai/resources/responses/responses';
import { z } from 'zod';
import { messageOf, Refusal } from '../../../app/refusal';
import { parseJson } from '../../machines/json-lines';
import { list, type Reach, read, search } from './file-tools';
import type { Call } from './items';
import { type Project, type ProjectFiles, projectFiles } from './project-files';

/** For all the calls of one response together: about 50,000 tokens. */
const MAX_CHARS_AT_ONCE = 200_000;

interface Tool {
  readonly definition: FunctionTool;
  run(reach: Reach, json: unknown): Promise<string>;
}

function tool<Arguments>(
  name: string,
  description: string,
  schema: z.ZodType<Arguments>,
  run: (reach: Reach, args: Arguments) => Promise<string>,
): Tool {
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(schema, { io: 'input' });
  return {
    // A strict schema could have no optional argument.
    definition: { type: 'function', name, description, parameters, strict: false },
    run(reach, json) {
      const { data, error } = schema.safeParse(json);
      if (error) throw new Refusal(`Bad arguments. ${z.prettifyError(error)}`);
      return run(reach, data);
    },
  };
}

const path = z.string().describe("Relative to the project's root.");

const tools = [
  tool(
    'list',
    'Lists the files in a folder, or in the whole project.',
    z.object({ path: path.default('.') }),
    (reach, args) => list(reach, args.path),
  ),
  tool(
    'read',
    'Reads a text file, with line numbers. A long one comes in parts.',
    z.object({ path, from_line: z.int().min(1).default(1) }),
    (reach, args) => read(reach, args.path, args.from_line),
  ),
  tool(
    'search',
    'Finds the lines that hold a piece of plain text, in any letter case, in a file, a folder or the whole project.',
    z.object({ query: z.string().min(1).max(1000), path: path.default('.') }),
    (reach, args) => search(reach, args.query, args.path),
  ),
];

export const toolDefinitions = tools.map(({ definition }) => definition);

/** Runs the calls of one response, which share one listing of the project. A failure is a result too. */
export function toolRunner(
  place: Project,
  signal: AbortSignal,
): (call: Call) => Promise<{ text: string; failed: boolean }> {
  let files: ProjectFiles | undefined;
  let given = 0;
  return async ({ name, arguments: json }) => {
    try {
      const wanted = tools.find(({ definition }) => definition.name === name);
      if (!wanted) throw new Refusal(`There is no tool "${name}".`);
      if (given >= MAX_CHARS_AT_ONCE) throw new Refusal('Too much was asked for at once. Ask for this again.');
      files ??= await projectFiles(place);
      const text = await wanted.run({ machine: place.machine, files, signal }, parseJson(json || '{}'));
      given += text.length;
      return { text, failed: false };
    } catch (error) {
      return { text: messageOf(error), failed: true };
    }
  };
}
