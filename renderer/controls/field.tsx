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

interface TextProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly change: (text: string) => void;
}

/** One line that is not prose, and so is neither corrected nor completed. */
export function TextField({ label, change, ...box }: TextProps): ReactNode {
  return (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          {...box}
          spellCheck={false}
          autoComplete="off"
          onChange={(event) => change(event.target.value)}
        />
      )}
    </Field>
  );
}

export function TextAreaField({
  label,
  change,
  ...box
}: TextProps & { rows: number; spellCheck?: boolean }): ReactNode {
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
