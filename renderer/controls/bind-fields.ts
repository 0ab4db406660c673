import type { ChangeEvent } from 'react';

interface Bound {
  readonly id: string;
  readonly value: string;
  readonly spellCheck: boolean;
  readonly autoComplete: string;
  readonly onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>) => void;
}

/** Gives the props that tie a control to one field of `form`. None holds prose, so none is corrected or completed. */
export function bindFields<Name extends string>(
  form: Readonly<Record<Name, string>>,
  change: (field: Name, value: string) => void,
): (id: string, field: Name) => Bound {
  return (id, field) => ({
    id,
    value: form[field],
    spellCheck: false,
    autoComplete: 'off',
    onChange: (event) => change(field, event.target.value),
  });
}
