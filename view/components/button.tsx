import type { ButtonHTMLAttributes, JSX } from "preact";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "onClick" | "class" | "disabled"> {
  label: string;
  icon?: IconName;
  /** `icon` hides the label; `shrinks` hides it in a narrow view. */
  look?: "icon" | "shrinks" | "primary" | "outlined";
  class?: string;
  disabled?: boolean;
  busy?: boolean;
  onPress: () => void;
}

/** Disabled by `aria-disabled`, so that it keeps the keyboard's focus when its own press disables it. */
export function Button({ label, icon, look, disabled, busy, onPress, ...rest }: ButtonProps): JSX.Element {
  return (
    <button
      {...rest}
      type="button"
      class={`button ${rest.class ?? ""}`}
      data-look={look}
      title={look === "icon" || look === "shrinks" ? label : rest.title}
      aria-disabled={disabled || undefined}
      aria-busy={busy || undefined}
      onClick={() => disabled || onPress()}
    >
      {icon && <Icon name={icon} />}
      <span class="button-label">{label}</span>
    </button>
  );
}
