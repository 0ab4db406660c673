import { RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type DayRange, dayOf, rowsWithin, type UsageHistory } from '../../app/usage/history';
import { Button, IconButton } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAnswer } from '../engine/use-answer';
import { Choice } from './choice';
import { PricesPage } from './prices-page';
import { daysOf, type Period, RangePicker } from './range-picker';
import { SpendPage } from './spend-page';

export function UsageView(): ReactNode {
  const [revision, setRevision] = useState(0);
  const [page, setPage] = useState<'spend' | 'prices'>('spend');
  const [period, setPeriod] = useState<Period>('30d');
  const { value: history, error } = useAnswer('usage.history', {}, revision);
  const range = daysOf(period, history?.today ?? dayOf(Date.now()));
  const readAgain = (): void => setRevision(revision + 1);

  function spend(all: UsageHistory, days: DayRange): ReactNode {
    const rows = rowsWithin(all.rows, days);
    if (rows.length > 0)
      return <SpendPage history={{ ...all, rows }} range={days} onPrices={() => setPage('prices')} />;
    return (
      <div className="empty">
        {all.rows.length === 0 ? (
          <p>No usage is recorded yet. It comes from the CLIs' own records, whether or not Bellows ran them.</p>
        ) : (
          <>
            <p>No usage is recorded on these days.</p>
            <Button onClick={() => setPeriod('all')}>Show all time</Button>
          </>
        )}
      </div>
    );
  }

  function body(): ReactNode {
    if (page === 'prices') return <PricesPage used={[...new Set(history?.rows.map((row) => row.model))]} />;
    if (history) return spend(history, range);
    return (
      <div className="empty">
        {error === undefined && <p role="status">Reading the CLIs' records…</p>}
        <ErrorText>{error}</ErrorText>
        {error !== undefined && <Button onClick={readAgain}>Try again</Button>}
      </div>
    );
  }

  return (
    <>
      <div className="row usage-bar">
        <Choice label="Page" options={{ spend: 'Spend', prices: 'Prices' }} value={page} onChange={setPage} />
        <span className="grow" />
        {page === 'spend' && (
          <>
            <RangePicker period={period} range={range} onChange={setPeriod} />
            <IconButton icon={RefreshCw} label="Read again" onClick={readAgain} />
          </>
        )}
      </div>
      <div className="stack usage-body">
        {history && history.warnings.length > 0 && (
          <details className="note">
            <summary data-tone="warning">Some records could not be read or kept</summary>
            <p className="verbatim">{history.warnings.join('\n')}</p>
          </details>
        )}
        {body()}
      </div>
    </>
  );
}
