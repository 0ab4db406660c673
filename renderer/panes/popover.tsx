import { Popover as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { returnFocusToPane } from './layout';

interface Props extends Pick<Radix.PopoverProps, 'open' | 'onOpenChange'> {
  readonly label: string;
  readonly trigger: ReactElement;
  readonly children: ReactNode;
  readonly content?: Radix.PopoverContentProps;
}

export function Popover({ label, trigger, children, content, ...root }: Props): ReactNode {
  return (
    <Radix.Root {...root}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className="floating popover stack"
          aria-label={label}
          align="end"
          sideOffset={6}
          collisionPadding={8}
          onCloseAutoFocus={returnFocusToPane}
          {...content}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
