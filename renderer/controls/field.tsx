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

interface TextAreaProps {
  readonly label: string;
  readonly rows: number;
  readonly value: string;
  readonly placeholder?: string;
  readonly change: (text: string) => void;
}

export function TextAreaField({ label, change, ...box }: TextAreaProps): ReactNode {
  return (
    <Field label={label}>
      {(id) => <textarea id={id} {...box} onChange={(event) => change(event.target.value)} />}
    </Field>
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
