import { cutShort, type EntryReader, type Fragment, oneFile } from '../../conversation/reader';
import { todoList, toolCall } from '../shared/records/tool-call';
import { type Line, type LoopEvent, marker, outcomeOf, WIRE_MARKERS, wireLine } from './wire';

const WRITERS = ['Write', 'Edit'];

export const entries: EntryReader = {
  markers: WIRE_MARKERS,
  outlineMarkers: [marker('context.apply_compaction')],
  read(record) {
    const line = wireLine.safeParse(record).data;
    return line ? { at: line.time, fragments: fragmentsOf(line) } : null;
  },
  files: oneFile,
};

function fragmentsOf(line: Line): Fragment[] {
  switch (line.type) {
    case 'turn.prompt':
    case 'turn.steer':
      return line.origin.kind === 'user' ? [{ kind: 'user', text: line.input }] : [];
    case 'context.append_loop_event':
      return fragmentsOfStep(line.event);
    case 'turn.ended':
      return cutShort(outcomeOf(line, ''));
    case 'full_compaction.begin':
      return [{ kind: 'turn', prompted: line.source !== 'manual' }];
    case 'context.apply_compaction': {
      const { tokensBefore: before = null, tokensAfter: after = null, summary = null } = line;
      return [{ kind: 'compaction', before, after, cause: 'automatic', summary }];
    }
    default:
      return [];
  }
}

function fragmentsOfStep(event: LoopEvent): Fragment[] {
  switch (event.type) {
    case 'step.begin':
      return [];
    case 'content.part':
      return [{ kind: 'assistant', text: event.part.text }];
    case 'tool.call': {
      const { toolCallId: id, name, args } = event;
      const plan = name === 'TodoList' ? todoList(args.todos) : undefined;
      return [toolCall(id, name, args, WRITERS.includes(name) ? [args.path] : [], plan)];
    }
    case 'tool.result':
      return [{ kind: 'tool-result', id: event.toolCallId, text: event.result.output, failed: event.result.isError }];
  }
}
