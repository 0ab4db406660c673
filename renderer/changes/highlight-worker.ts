import { common, createLowlight } from 'lowlight';

/** A run of text, and the classes that colour it. */
export type Token = readonly [text: string, classes: string];

export interface Job {
  readonly id: number;
  readonly path: string;
  readonly text: string;
}

type Node = ReturnType<typeof lowlight.highlight>['children'][number];

const lowlight = createLowlight(common);
lowlight.registerAlias({ xml: ['vue', 'svelte', 'astro'], bash: ['env', 'dockerfile'] });

/** The tokens of each line. None for a language that is not known. */
function highlight({ path, text }: Job): Token[][] {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
  if (!lowlight.registered(language)) return [];
  const lines: Token[][] = [[]];
  const visit = (node: Node, classes: string): void => {
    if (node.type === 'element') {
      for (const child of node.children) visit(child, [node.properties.className].flat().join(' '));
    } else if (node.type === 'text') {
      for (const [at, part] of node.value.split('\n').entries()) {
        if (at > 0) lines.push([]);
        if (part) lines.at(-1)?.push([part, classes]);
      }
    }
  };
  for (const node of lowlight.highlight(language, text).children) visit(node, '');
  return lines;
}

// A grammar can take seconds over an odd file, so this is kept off the thread that echoes keys.
addEventListener('message', ({ data }: MessageEvent<Job>) => postMessage({ id: data.id, lines: highlight(data) }));
