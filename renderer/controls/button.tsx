import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

type Props = ComponentProps<'button'>;

type Look = 'plain' | 'primary' | 'danger' | 'quiet';

/** With `aria-busy` it does nothing and submits nothing. `disabled` would throw the keyboard's focus away. */
export function Button({ look = 'plain', ...props }: Props & { look?: Look }): ReactNode {
  const onClick: Props['onClick'] = props['aria-busy'] ? (event) => event.preventDefault() : props.onClick;
  return (
    <button
      type="button"
      {...props}
      className={`button ${look}`}
      aria-disabled={props['aria-busy']}
      onClick={onClick}
    />
  );
}

export function IconButton({
  icon: Icon,
  label,
  children,
  ...props
}: Props & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Button look="quiet" aria-label={label} title={label} {...props}>
      <Icon size={14} />
      {children}
    </Button>
  );
}
