import type { JSX } from "preact";
import type { HistoryEntry } from "../../shared/tools/history.ts";
import { Button } from "../components/button.tsx";
import type { Session } from "../state/session.ts";
import { PagedList, Steps } from "./paged-list.tsx";
import { readable, whenText } from "./wording.ts";

export function RevisionList({ session }: { session: Session }): JSX.Element {
  const { history } = session;
  const entries = history.entries.value;
  const [wanted, latest, problem] = [history.wanted.value, history.latest.value, history.problem.value];
  const oldest = entries.at(-1)?.revision ?? 1;
  const older = oldest > 1 && <Button label="Show older" onPress={() => history.load("older")} />;
  return (
    <>
      {problem && (
        <div class="history-note" role="alert">
          <p>{problem}</p>
          <Button
            look="outlined"
            label="Try again"
            onPress={() => history.load(entries[0]?.revision === latest ? "older" : "newer")}
          />
        </div>
      )}
      <PagedList
        session={session}
        count={problem && !session.viewport.isContinuous.value ? 0 : entries.length}
        picked={Math.max(0, (entries[0]?.revision ?? 0) - wanted)}
        row={(index) => entries[index] && <Row session={session} entry={entries[index]} />}
        after={older}
      />
      <Steps
        labels={["Newer revision", "Older revision"]}
        index={latest - wanted}
        count={latest}
        onStep={(index) => history.choose(latest - index)}
      >
        Revision {wanted} of {latest}
      </Steps>
    </>
  );
}

function Row({
  session,
  entry: { revision, by, at, changes },
}: {
  session: Session;
  entry: HistoryEntry;
}): JSX.Element {
  const { history } = session;
  const latest = history.latest.value;
  const isPicked = revision === history.wanted.value;
  const isFinal = session.revisions.latest.value?.summary.finalized_at !== undefined;
  const told = changes.map(readable).join("\n");
  return (
    <>
      {/* The document's own words stay out of the button, so that they cannot pose as a control. */}
      <button type="button" class="history-title" aria-current={isPicked} onClick={() => history.choose(revision)}>
        <span class="history-badge" data-by={by}>
          <span class="unseen">Revision </span>
          {revision}
        </span>{" "}
        <strong>{by === "person" ? "You" : "Assistant"}</strong>{" "}
        <time dateTime={at}>{whenText(at, session.locale.value)}</time>
      </button>
      <p class="history-detail" title={isPicked ? told : undefined}>
        {told}
      </p>
      {isPicked && (
        <div class="history-actions">
          {revision > 1 && (
            <Button look="outlined" label="Show changes" onPress={() => void history.compare(revision - 1, revision)} />
          )}
          {revision === 1 && latest > 1 && (
            <Button look="outlined" label="Changes since" onPress={() => void history.compare(1, latest)} />
          )}
          {revision < latest && !isFinal && (
            <Button
              look="outlined"
              label="Restore"
              icon="undo"
              busy={history.isRestoring.value}
              onPress={() => void history.restore(revision)}
            />
          )}
        </div>
      )}
    </>
  );
}
