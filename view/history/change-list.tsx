import type { JSX } from "preact";
import { differenceTitle } from "../../shared/differences.ts";
import type { Difference } from "../../shared/tools/history.ts";
import { Button } from "../components/button.tsx";
import { NumberInput } from "../components/fields.tsx";
import type { Session } from "../state/session.ts";
import type { Compared } from "./history.ts";
import { PagedList, Steps } from "./paged-list.tsx";

export const SIGNS: Record<Difference["change"], string> = {
  added: "+",
  removed: "−",
  changed: "~",
  moved: "↕",
  rotated: "↻",
};

const BACK = { path: "M16 10H4M9 5l-5 5 5 5" };

export function ChangeList({ session, compared }: { session: Session; compared: Compared }): JSX.Element {
  const { history } = session;
  const { before, after, result, problem } = compared;
  const differences = result?.differences ?? [];
  const picked = history.picked.value;
  const revision = (label: string, value: number, other: number): JSX.Element => (
    <NumberInput
      label={label}
      value={value}
      min={1}
      max={history.latest.value}
      onValue={(typed) => void history.compare(Math.round(typed), other)}
    />
  );
  const status = result
    ? [differences.length === 0 && result.is_complete && "No changes to mark.", ...result.notes]
    : [problem ?? "Comparing…"];
  const note = status.filter(Boolean).join(" ");
  return (
    <>
      <div class="history-head page-field">
        <Button look="icon" label="Back to the history" icon={BACK} onPress={() => history.endComparison()} />
        From revision {revision("From revision", before, after)} to {revision("To revision", after, before)}
      </div>
      <div class="history-note" role="status" data-aside={differences.length > 0 && result?.is_complete}>
        {note && <p>{note}</p>}
        {problem && <Button look="outlined" label="Try again" onPress={() => void history.compare(before, after)} />}
      </div>
      {differences.length > 0 && (
        <>
          <PagedList
            session={session}
            count={differences.length}
            picked={picked}
            row={(index) =>
              differences[index] && <Row session={session} difference={differences[index]} index={index} />
            }
          />
          <Steps
            labels={["Previous change", "Next change"]}
            index={picked}
            count={differences.length}
            onStep={(index) => history.pick(index)}
          >
            Change {picked + 1} of {differences.length}
          </Steps>
        </>
      )}
    </>
  );
}

function Row({
  session: { history },
  difference,
  index,
}: {
  session: Session;
  difference: Difference;
  index: number;
}): JSX.Element {
  const { subject, change, name, before, after } = difference;
  const isSame = before.text === after.text;
  return (
    <>
      <button
        type="button"
        class="history-title"
        aria-current={index === history.picked.value}
        onClick={() => history.pick(index)}
      >
        <span class="history-badge" data-change={change} aria-hidden="true">
          {SIGNS[change]}
        </span>
        <strong>{differenceTitle(difference)}</strong>{" "}
        {subject !== "page" && <span>page {difference[history.side.value].page}</span>}
      </button>
      <p class="history-detail">
        {subject === "field" && <bdi>{name}: </bdi>}
        {isSame ? (
          <bdi>{after.text}</bdi>
        ) : (
          <>
            {before.text && <del dir="auto">{before.text}</del>}
            {before.text && after.text && " → "}
            {after.text && <ins dir="auto">{after.text}</ins>}
          </>
        )}
      </p>
    </>
  );
}
