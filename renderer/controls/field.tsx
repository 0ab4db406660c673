import { type ReactNode, useId } from 'react';

export function Field({ label, children }: { label: string; children: (id: string) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children(id)}
    </div>
  );
}

export function ErrorText({ children }: { children: string | undefined }): ReactNode {
  if (children === undefined) return null;
  return (
    <p className="error" role="alert">
      {children}
    </p>
  );
}
