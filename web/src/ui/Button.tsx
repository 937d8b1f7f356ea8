import type { ComponentChildren, VNode } from "preact";

import { Icon, type IconName } from "./Icon";

type Look = "primary" | "plain" | "quiet" | "danger";

interface ButtonProps {
  /** Without it, the button sends its form. */
  onClick?: () => void;
  look?: Look;
  icon?: IconName;
  disabled?: boolean;
  /** Its name, where the words on it do not say enough. */
  label?: string;
  children?: ComponentChildren;
}

export function Button({ look = "plain", icon, label, children, ...rest }: ButtonProps): VNode {
  return (
    <button
      type={rest.onClick ? "button" : "submit"}
      class={`button ${look} ${children ? "" : "icon-only"}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface LinkButtonProps {
  href: string;
  look?: Look;
  children: ComponentChildren;
}

export function LinkButton({ href, look = "plain", children }: LinkButtonProps): VNode {
  return (
    <a class={`button ${look}`} href={href}>
      {children}
      {look === "primary" && <Icon name="next" />}
    </a>
  );
}

export function Chip({ text, onRemove }: { text: string; onRemove: () => void }): VNode {
  return (
    <li class="chip">
      <span>{text}</span>
      <Button look="quiet" icon="close" label={`Remove ${text}`} onClick={onRemove} />
    </li>
  );
}
