import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

type Props = ComponentProps<'button'>;

export function Button({ look = 'plain', ...props }: Props & { look?: 'plain' | 'primary' | 'quiet' }): ReactNode {
  return <button type="button" {...props} className={`button ${look}`} />;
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
