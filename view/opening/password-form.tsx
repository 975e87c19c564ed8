import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../components/button.tsx";
import { Icon } from "../components/icon.tsx";
import type { Session } from "../state/session.ts";
import "./opening.css";

/** Not a `form`: a host's sandbox blocks submit events. */
export function PasswordForm({ session }: { session: Session }): JSX.Element {
  const { passwords } = session.tools;
  const prompt = passwords.prompt.value;
  const isOpen = session.revisions.summary.value !== undefined;
  const input = useRef<HTMLInputElement>(null);
  const submit = (): void => {
    if (input.current?.value && prompt !== "checking") passwords.enter(input.current.value);
    input.current?.focus();
  };
  useEffect(() => {
    // A view that has just appeared must not take the keyboard from the chat.
    if (!document.hasFocus()) return;
    input.current?.focus();
    input.current?.select();
  }, [prompt]);
  return (
    <div class="placeholder password-form">
      <span class="placeholder-badge">
        <Icon name="lock" />
      </span>
      <div>
        <h1>{isOpen ? "This revision needs a password" : "This PDF needs a password"}</h1>
        <p>Galley uses it to open the file and does not store it. It is not added to the conversation.</p>
        <div class="opening-row">
          <input
            ref={input}
            class="opening-input"
            type="password"
            autocomplete="off"
            maxLength={1000}
            placeholder="Password"
            aria-label="Password"
            aria-invalid={prompt === "wrong"}
            onKeyDown={(event) => event.key === "Enter" && !event.isComposing && submit()}
          />
          <Button look="primary" label="Open" busy={prompt === "checking"} onPress={submit} />
          {isOpen && <Button label="Cancel" onPress={() => passwords.decline()} />}
        </div>
        <p class="opening-problem" role="alert">
          {prompt === "wrong" && "That is not the password. Try again."}
        </p>
      </div>
    </div>
  );
}
