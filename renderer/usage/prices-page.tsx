import { type ReactNode, useState } from 'react';
import { formatRate, type PriceEntry, parsePrice, RATE_LABELS, RATES } from '../../app/usage/price-entry';
import { PRICE_TABLE, PRICES_DATE } from '../../app/usage/price-table';
import { overrideFor, type Price, priceOf } from '../../app/usage/prices';
import { Button } from '../controls/button';
import { ErrorText, Field } from '../controls/field';
import { TableHead } from '../controls/table-head';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';

/** Models in use come first, and among them those that lack a price. */
export function PricesPage({ used }: { used: readonly string[] }): ReactNode {
  const prices = useWorkspace((view) => view.prices);
  const [editing, setEditing] = useState<string>();
  const { error, run } = useAttempt();
  const unpriced = used.filter((model) => !priceOf(model, prices));
  const models = [...new Set([...unpriced, ...used, ...Object.keys(prices), ...Object.keys(PRICE_TABLE)])];

  function row(model: string): ReactNode {
    const price = priceOf(model, prices);
    const own = overrideFor(model, prices);
    return (
      <tr key={model}>
        <th scope="row">{model}</th>
        {RATES.map((rate) => (
          <td key={rate}>{price ? formatRate(price[rate]) : '–'}</td>
        ))}
        <td data-tone={own ? 'accent' : price ? 'muted' : 'warning'}>{own ? 'yours' : price ? 'list' : 'no price'}</td>
        <td>
          {own && (
            <Button
              look="quiet"
              aria-label={`Reset ${model}`}
              onClick={() => run(() => call('prices.set', { model: own, price: null }))}
            >
              Reset
            </Button>
          )}
          <Button look="quiet" aria-label={`Edit ${model}`} onClick={() => setEditing(own ?? model)}>
            Edit
          </Button>
        </td>
      </tr>
    );
  }

  return (
    <>
      <div className="row">
        <p className="note grow">
          Dollars per million tokens, as listed on {PRICES_DATE}. Your own prices apply to all history, and to budgets.
        </p>
        <Button onClick={() => setEditing('')}>Add a model</Button>
      </div>
      {editing !== undefined && (
        <PriceForm
          key={editing}
          model={editing}
          price={priceOf(editing, prices)}
          onDone={() => setEditing(undefined)}
        />
      )}
      <ErrorText>{error}</ErrorText>
      <table className="table" aria-label="Prices">
        <TableHead columns={['Model', ...Object.values(RATE_LABELS), 'Source', 'Actions']} />
        <tbody>{models.map(row)}</tbody>
      </table>
    </>
  );
}

function PriceForm({ model, price, onDone }: { model: string; price: Price | null; onDone: () => void }): ReactNode {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  const { busy, error, onSubmit } = useAttempt();
  const close = (): void => {
    opener?.focus();
    onDone();
  };
  const save = async (form: HTMLFormElement): Promise<void> => {
    const entry = Object.fromEntries(new FormData(form)) as PriceEntry & { model: string };
    await call('prices.set', { model: entry.model, price: parsePrice(entry, null) });
    close();
  };
  const field = (name: string, label: string, value: string, first: boolean): ReactNode => (
    <Field key={name} label={label}>
      {(id) => (
        <input
          id={id}
          name={name}
          defaultValue={value}
          // biome-ignore lint/a11y/noAutofocus: the user has just asked for this form
          autoFocus={first}
          required={name === 'model'}
          data-takes-escape
        />
      )}
    </Field>
  );
  return (
    <form
      className="usage-price-form"
      aria-label="Price"
      onKeyDown={(event) => event.key === 'Escape' && close()}
      onSubmit={onSubmit(save)}
    >
      {field('model', 'Model', model, model === '')}
      {RATES.map((rate) =>
        field(rate, RATE_LABELS[rate], price ? formatRate(price[rate]) : '', model !== '' && rate === 'input'),
      )}
      <div className="row">
        <div className="grow">
          {error ? (
            <ErrorText>{error}</ErrorText>
          ) : (
            <p className="note">A cache price left empty is the same as input.</p>
          )}
        </div>
        <Button onClick={close}>Cancel</Button>
        <Button look="primary" type="submit" aria-busy={busy}>
          Save
        </Button>
      </div>
    </form>
  );
}
