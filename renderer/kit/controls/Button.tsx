import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface Props extends ComponentProps<'button'> {
  /** Drawn before the label. */
  icon?: LucideIcon | undefined;
  /** The button's words. Give children instead when they hold markup. */
  label?: string | undefined;
}

function BaseButton({ base, icon: Icon, label, className, children, ...rest }: Props & { base: string }) {
  return (
    <button type="button" className={className ? `${base} ${className}` : base} {...rest}>
      {Icon && <Icon />}
      {label}
      {children}
    </button>
  );
}

export function Button({ primary, danger, ...rest }: Props & { primary?: boolean; danger?: boolean }) {
  return <BaseButton base={primary ? 'button primary' : danger ? 'button danger' : 'button'} {...rest} />;
}

/** A button that looks like a link. */
export function LinkButton(props: Props) {
  return <BaseButton base="link" {...props} />;
}

/** A button that shows only its icon. The label is read out, and is the tooltip unless a `title` is given. */
export function IconButton({ label, ...rest }: Props & { icon: LucideIcon; label: string }) {
  return <BaseButton base="icon-button" aria-label={label} title={label} {...rest} />;
}
