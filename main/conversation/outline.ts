import { type Outline, type Span, within } from '../../app/conversation/entry';
import { readBlock } from './assemble';
import { blocksAfter } from './lines';
import type { EntryReader } from './reader';
import type { Transcript } from './transcript';

/** Each call reads only what the transcript has gained since the last, which must have ended. */
export function outliner(reader: EntryReader): (transcript: Transcript) => Promise<Outline> {
  const prompts = new Map<string, number>();
  const rewound: Span[] = [];
  const compactions: number[] = [];
  let offset = 0;
  let copiesFrom: number | null = null;

  return async (transcript) => {
    for await (const block of blocksAfter(transcript, offset)) {
      for (const { follows, copies, fragments, position } of readBlock(reader, block, reader.outlineMarkers)) {
        if (fragments.some(({ kind }) => kind === 'compaction')) compactions.push(position);
        if (copies === 'end' && copiesFrom !== null) rewound.push({ from: copiesFrom, to: position });
        if (copies) copiesFrom = copies === 'start' ? position : null;
        if (follows === undefined) continue;
        const from = prompts.get(follows);
        if (from !== undefined) rewound.push({ from, to: position });
        prompts.set(follows, position);
      }
      offset = block.position + block.bytes.length;
    }
    return { rewound: [...rewound], compactions: compactions.filter((position) => !within(rewound, position)) };
  };
}
