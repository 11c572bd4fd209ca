import { X } from "lucide-react";
import { type ComponentProps, type ReactElement, useEffect, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Select, TextField } from "../../components/fields.tsx";
import { isComposing } from "../../lib/keys.ts";
import { STATES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { DESCRIBE, FINISH_NAMES, type Filters } from "./filters.ts";

const STATE_NAMES = Object.fromEntries(Object.entries(STATES).map(([state, { title }]) => [state, title]));

type TypedProps = Omit<ComponentProps<typeof TextField>, "value"> & {
  value: string | undefined;
  onCommit: (value: string) => void;
};

/** A filter that takes effect on Enter, on leaving the field, or on emptying it. */
function TypedFilter({ value = "", onCommit, ...field }: TypedProps): ReactElement {
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped(value), [value]);
  const commit = (input: HTMLInputElement): void => {
    if (input.checkValidity() && input.value.trim() !== value) onCommit(input.value.trim());
  };
  return (
    <TextField
      {...field}
      value={typed}
      onChange={({ target }) => {
        setTyped(target.value);
        if (target.value === "") commit(target);
      }}
      onBlur={({ target }) => commit(target)}
      onKeyDown={(event) =>
        event.key === "Enter" && !isComposing(event.nativeEvent) && commit(event.currentTarget)
      }
    />
  );
}

export function FilterBar({
  filters,
  onChange,
}: {
  filters: Filters;
  onChange: (changes: Filters) => void;
}): ReactElement {
  const people = useApi("GET /projects/{name}/people", { name: useProjectName() }).data ?? [];
  const names = [...people.map(({ name }) => name), ...(filters.annotator ? [filters.annotator] : [])];
  const choice = (key: keyof Filters, label: string, options: Record<string, string>): ReactElement => (
    <Select<string>
      label={label}
      value={filters[key] ?? ""}
      options={{ "": "Any", ...options }}
      onChange={(value) => onChange({ [key]: value })}
    />
  );
  const typed = (key: keyof Filters): Pick<TypedProps, "value" | "onCommit"> => ({
    value: filters[key],
    onCommit: (value) => onChange({ [key]: value }),
  });
  const active = Object.entries(filters) as [keyof Filters, string][];
  return (
    <search className="card">
      <TypedFilter
        label="Search"
        type="search"
        maxLength={500}
        placeholder="A phrase in the problem or a step, or a sample's id. Press Enter"
        {...typed("q")}
      />
      <div className="columns solution-filters">
        {choice("state", "State", STATE_NAMES)}
        {choice("annotator", "Annotator", Object.fromEntries(names.map((name) => [name, name])))}
        {choice("finishReason", "Finish reason", FINISH_NAMES)}
        {choice("disagreed", "Disagreement", { true: "Disagreed", false: "None" })}
        <TypedFilter label="Generation" placeholder="Any" type="number" {...typed("generation")} />
        <TypedFilter
          label="Metadata"
          placeholder="key=value"
          pattern="[^=]+=.*"
          title="Write it as key=value"
          {...typed("meta")}
        />
      </div>
      {active.length > 0 && (
        <div className="row">
          {active.map(([key, value]) => (
            <Button key={key} compact className="filter-chip" onClick={() => onChange({ [key]: "" })}>
              <span className="visually-hidden">Remove the filter: </span>
              <span>{DESCRIBE[key](value)}</span>
              <X size={14} aria-hidden />
            </Button>
          ))}
          <Button
            compact
            variant="quiet"
            onClick={() => onChange(Object.fromEntries(active.map(([key]) => [key, ""])))}
          >
            Clear filters
          </Button>
        </div>
      )}
    </search>
  );
}
