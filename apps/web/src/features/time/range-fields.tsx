import { useNavigate, useSearch } from "@tanstack/react-router";
import { type ReactElement, useEffect, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Select, TextField } from "../../components/fields.tsx";
import { currentName, listTimeZones } from "./time-zones.ts";

interface Range {
  from: string | undefined;
  to: string | undefined;
  timeZone: string;
}

const OWN_ZONE = currentName(new Intl.DateTimeFormat().resolvedOptions().timeZone);

/** The first and last day of the month that is `offset` months from now, in a time zone. */
function monthOf(timeZone: string, offset: number): { from: string; to: string } {
  let today = new Date().toISOString();
  try {
    today = new Date().toLocaleDateString("sv-SE", { timeZone });
  } catch {
    // An invalid zone falls back to UTC here, and the server reports it.
  }
  const day = (months: number, date: number): string =>
    new Date(Date.UTC(Number(today.slice(0, 4)), Number(today.slice(5, 7)) - 1 + months, date))
      .toISOString()
      .slice(0, 10);
  return { from: day(offset, 1), to: day(offset + 1, 0) };
}

/** The range in the address. Without one it is this month, in the browser's time zone. */
export function useRange(): Range {
  const search = useSearch({ strict: false });
  const timeZone = String(search.timeZone ?? OWN_ZONE);
  const { from = "", to = "" } =
    search.from === undefined && search.to === undefined ? monthOf(timeZone, 0) : search;
  return { from: String(from) || undefined, to: String(to) || undefined, timeZone };
}

/** Keeps its own state, because the URL updates a moment later and would overwrite a half-typed date. */
function DayField({
  label,
  day,
  onChange,
}: {
  label: string;
  day: string;
  onChange: (day: string) => void;
}): ReactElement {
  const [typed, setTyped] = useState(day);
  useEffect(() => setTyped(day), [day]);
  return (
    <TextField
      label={label}
      type="date"
      max="9999-12-31"
      value={typed}
      onChange={({ target }) => {
        setTyped(target.value);
        // A year passes through 0002, 0020 and 0202 as it is typed.
        if (!target.value.startsWith("0")) onChange(target.value);
      }}
    />
  );
}

export function RangeFields({ range }: { range: Range }): ReactElement {
  const navigate = useNavigate();
  const { from = "", to = "", timeZone } = range;
  const change = (changes: Partial<Range>): void =>
    void navigate({ to: ".", search: { from, to, timeZone, ...changes }, replace: true });
  const zones = ["UTC", timeZone, OWN_ZONE, ...listTimeZones()];
  return (
    <search className="card">
      <div className="columns">
        <DayField label="From" day={from} onChange={(day) => change({ from: day })} />
        <DayField label="To" day={to} onChange={(day) => change({ to: day })} />
        <Select
          label="Time zone"
          value={timeZone}
          options={Object.fromEntries(zones.map((zone) => [zone, zone.replaceAll("_", " ")]))}
          onChange={(zone) => change({ timeZone: zone })}
        />
      </div>
      <div className="row">
        <Button compact onClick={() => change(monthOf(timeZone, 0))}>
          This month
        </Button>
        <Button compact onClick={() => change(monthOf(timeZone, -1))}>
          Last month
        </Button>
        <Button compact onClick={() => change({ from: "", to: "" })}>
          All time
        </Button>
      </div>
    </search>
  );
}
