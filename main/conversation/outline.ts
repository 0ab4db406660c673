import { type Outline, type Span, within } from '../../app/conversation/entry';
import { readBlock } from './assemble';
import { blocksAfter } from './lines';
import type { EntryReader } from './reader';
import type { Transcript } from './transcript';

const SEAM_BYTES = 512;

/** Each call reads only what the transcript has gained since the last, which must have ended. */
export function outliner(reader: EntryReader): (transcript: Transcript) => Promise<Outline> {
  const prompts = new Map<string, number>();
  let rewound: Span[] = [];
  let compactions: number[] = [];
  let offset = 0;
  /** The bytes before `offset`, which tell a file that grew from one that was cut short or replaced. */
  let seam = Buffer.alloc(0);
  let copiesFrom: number | null = null;

  function startOver(): void {
    prompts.clear();
    rewound = [];
    compactions = [];
    offset = 0;
    seam = Buffer.alloc(0);
    copiesFrom = null;
  }

  return async (transcript) => {
    if (!seam.equals(await transcript.read(offset - seam.length, seam.length))) startOver();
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
      seam = Buffer.from(block.bytes.subarray(-SEAM_BYTES));
    }
    return { rewound: [...rewound], compactions: compactions.filter((position) => !within(rewound, position)) };
  };
}
