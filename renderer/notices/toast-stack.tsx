import './notices.css';
import { Check, CircleX, Info, TriangleAlert, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { SECOND } from '../../app/quantities';
import { IconButton } from '../controls/button';
import { dismissToast, type Toast, useToasts } from './toasts';

const LIFETIME = 10 * SECOND;
const ICONS = { muted: Info, good: Check, warning: TriangleAlert, danger: CircleX };

export function ToastStack(): ReactNode {
  const toasts = useToasts();
  return (
    <section className="toasts" aria-label="Notices" aria-live="polite">
      {toasts.map((toast) => (
        <ToastCard key={toast.key} toast={toast} />
      ))}
    </section>
  );
}

function ToastCard({ toast }: { toast: Toast }): ReactNode {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return undefined;
    const timer = setTimeout(() => dismissToast(toast.key), LIFETIME);
    return () => clearTimeout(timer);
  }, [toast, held]);
  const Icon = ICONS[toast.tone];
  const choose = (): void => {
    dismissToast(toast.key);
    toast.action?.run();
  };
  return (
    <div className="floating toast" onPointerEnter={() => setHeld(true)} onPointerLeave={() => setHeld(false)}>
      <button type="button" className="grow" onClick={choose}>
        <Icon size={14} data-tone={toast.tone} />
        <span className="grow">
          {toast.title}
          {toast.body && <span className="note">{toast.body}</span>}
        </span>
        {toast.action && <span data-tone="accent">{toast.action.label}</span>}
      </button>
      <IconButton icon={X} label="Dismiss" onClick={() => dismissToast(toast.key)} />
    </div>
  );
}
