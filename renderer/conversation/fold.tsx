import { ChevronRight } from 'lucide-react';
import { createContext, type ReactNode, useContext } from 'react';

/** What is unfolded is kept outside the rows, which exist only while they are on screen. */
interface Folds {
  readonly open: ReadonlySet<string>;
  toggle(key: string): void;
}

export const FoldsContext = createContext<Folds>({ open: new Set(), toggle: () => undefined });

export function useFold(key: string): [open: boolean, toggle: () => void] {
  const { open, toggle } = useContext(FoldsContext);
  return [open.has(key), () => toggle(key)];
}

export function Fold({ id, label, children }: { id: string; label: ReactNode; children: ReactNode }): ReactNode {
  const [open, toggle] = useFold(id);
  return (
    <>
      <button type="button" className="fold row" aria-expanded={open} onClick={toggle}>
        <ChevronRight size={12} />
        {label}
      </button>
      {open && <div className="folded">{children}</div>}
    </>
  );
}
