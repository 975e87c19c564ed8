import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Edit } from "../data/edits.ts";
import { isNumeric, textOfValue } from "../data/inputs.ts";
import type { Field } from "../data/layout.ts";
import type { Session } from "../state/session.ts";
import { Button } from "./button.tsx";
import { Choice } from "./fields.tsx";

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const HALF_A_DATE = { problem: "Give a day, a month and a year that exist." };

function problemId(key: string): string {
  return `problem-${encodeURIComponent(key)}`;
}

function optionLabel(option: string): string {
  return option.replaceAll("_", " ");
}

export function DataField({ session, field }: { session: Session; field: Field }): JSX.Element {
  const { form } = session;
  const { place, kind, key } = field;
  const { schema, label, isRequired } = place;
  const id = useId();
  const isByKey = useRef(false);
  const locale = session.locale.value;
  const edit = form.editor.edits.value.get(key);
  const text = edit?.text ?? textOfValue(schema, field.value, locale);
  const fallback = textOfValue(schema, schema.default, locale);
  const choose = (chosen: string): void => {
    form.type(place, chosen);
    form.editor.commit(key);
  };
  const finish = ({ validity }: Control): void => {
    if (validity.badInput) form.type(place, "");
    form.editor.commit(key, validity.badInput ? HALF_A_DATE : undefined);
  };
  const described = {
    id,
    "data-cell": key,
    "aria-required": isRequired || undefined,
    "aria-invalid": edit?.problem ? true : undefined,
    "aria-describedby": edit?.problem ? problemId(key) : undefined,
    title: schema.description,
  };
  const typed = {
    ...described,
    value: text,
    placeholder: fallback || (isRequired ? "Required" : undefined),
    dir: "auto",
    autocomplete: "off",
    onInput: ({ currentTarget }: { currentTarget: Control }) => {
      // A date that is picked is finished. One that is typed passes through the years 2, 20 and 202.
      if (kind === "date" && !isByKey.current) choose(currentTarget.value);
      else form.type(place, currentTarget.value);
    },
    onBlur: ({ currentTarget }: { currentTarget: Control }) => finish(currentTarget),
    onKeyUp: () => (isByKey.current = false),
    onKeyDown: (event: KeyboardEvent & { currentTarget: Control }) => {
      isByKey.current = true;
      const isFinal = field.rows === 1 ? !event.shiftKey : event.ctrlKey || event.metaKey;
      if (event.key !== "Enter" || !isFinal || event.isComposing) return;
      event.preventDefault();
      finish(event.currentTarget);
    },
  } as const;
  const options = [...new Set([...(isRequired && text ? [] : [""]), ...(schema.enum ?? []).map(String), text])];
  const style = { "--columns": field.columns, "--rows": field.rows };

  if (kind === "boolean") {
    const isChecked = (text || fallback) === "true";
    return (
      <label class="cell check" style={style}>
        <input {...described} type="checkbox" checked={isChecked} onChange={() => choose(`${!isChecked}`)} />
        <span>{label}</span>
      </label>
    );
  }
  if (kind === "radios") {
    return (
      <div class="cell radios" style={style}>
        <span>{label}</span>
        <div {...described} class="choices" role="radiogroup" aria-label={label} tabIndex={-1}>
          {options
            .filter((option) => option || !isRequired)
            .map((option) => (
              <Choice
                key={option}
                group={id}
                label={optionLabel(option) || "None"}
                checked={option === text}
                onChoose={() => choose(option)}
              />
            ))}
        </div>
      </div>
    );
  }
  return (
    <div class="cell field" data-kind={kind} style={style}>
      <label class="field-caption" for={id}>
        {label}
      </label>
      {kind === "choice" ? (
        <select {...described} value={text} onChange={(event) => choose(event.currentTarget.value)}>
          {options.map((option) => (
            <option key={option} value={option}>
              {optionLabel(option) || (fallback ? `${optionLabel(fallback)} (default)` : "None")}
            </option>
          ))}
        </select>
      ) : kind === "multiline" ? (
        <textarea {...typed} />
      ) : kind === "date" ? (
        <input {...typed} type="date" max="9999-12-31" />
      ) : (
        <input
          {...typed}
          type="text"
          inputMode={isNumeric(kind) ? "decimal" : kind === "email" ? "email" : undefined}
        />
      )}
      {kind === "color" && (
        <input
          type="color"
          aria-label={`Pick: ${label}`}
          value={[text, fallback].find((color) => /^#[\da-f]{6}$/i.test(color)) ?? "#000000"}
          onChange={(event) => choose(event.currentTarget.value)}
        />
      )}
    </div>
  );
}

/** Why an edit is not stored, and what to do with it. A stray one has lost its field, so it repeats what was typed. */
export function DataProblem(props: { session: Session; edit: Edit; isStray?: boolean }): JSX.Element {
  const { session, edit, isStray } = props;
  const { form } = session;
  const { place, problem, text } = edit;
  const resolve = (act: () => void) => (): void => {
    act();
    if (!isStray) form.show(place);
  };
  return (
    <div class="cell problem">
      <p id={problemId(place.key)} role="alert" title={problem}>
        <strong>{place.label}</strong>
        {isStray && text && <q>{text}</q>} was not {text === undefined ? "removed" : "saved"}. {problem}
      </p>
      {!isStray && (edit.state === "conflict" || edit.value !== undefined) && (
        <Button look="outlined" label="Apply again" onPress={resolve(() => form.editor.applyAgain(edit))} />
      )}
      <Button label="Discard" onPress={resolve(() => form.editor.discard(place))} />
    </div>
  );
}
