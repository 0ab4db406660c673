import { formatCount } from '../../app/quantities';
import { act, showToast } from '../notices/toasts';

export function stepAway(): void {
  act('compaction.stepAway', {}, (names) =>
    showToast({
      key: 'step away',
      tone: 'muted',
      ...(names.length > 0
        ? { title: `Compacting ${formatCount(names.length, 'agent')}`, body: names.join(', ') }
        : { title: 'Nothing to compact', body: 'No idle agent is waiting for an automatic compaction.' }),
    }),
  );
}
