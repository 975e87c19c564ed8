import type { JSX } from "preact";
import type { Notices } from "../state/notices.ts";
import { Button } from "./button.tsx";
import { Icon } from "./icon.tsx";

export function LinkToCopy({ link, label = "Link to the PDF" }: { link: string; label?: string }): JSX.Element {
  return (
    <input class="link" aria-label={label} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
  );
}

export function NoticeBar({ notices }: { notices: Notices }): JSX.Element | null {
  const notice = notices.shown.value;
  if (!notice) return null;
  return (
    <div class="notice">
      <Icon name={notice.tone} />
      <p>{notice.text}</p>
      <Button look="icon" label="Dismiss" icon="close" onPress={() => notices.dismiss()} />
      {notice.link && <LinkToCopy link={notice.link} label={notice.linkLabel} />}
      {notice.action && <Button look="outlined" label={notice.action.label} onPress={notice.action.run} />}
    </div>
  );
}
