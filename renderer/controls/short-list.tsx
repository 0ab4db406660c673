import { ChevronDown, ChevronUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface Props {
  /** Always shown. */
  readonly first: ReactNode;
  readonly rest: readonly ReactNode[];
  /** What the rest are, as in "7 more finished". */
  readonly what: string;
  /** Of the row that unfolds them. */
  readonly tabIndex?: number;
}

/** Rows of a list whose tail is folded away, so that what comes after it stays in sight. */
export function ShortList({ first, rest, what, tabIndex }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const folds = rest.length > 1;
  const Icon = open ? ChevronUp : ChevronDown;
  return (
    <>
      {first}
      {folds && (
        <button
          type="button"
          className="item note"
          tabIndex={tabIndex}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <Icon size={13} />
          {rest.length} {what}
        </button>
      )}
      {(open || !folds) && rest}
    </>
  );
}
