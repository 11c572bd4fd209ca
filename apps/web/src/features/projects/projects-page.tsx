import {
  capitalised,
  formatNumber,
  type Me,
  PRESET_NAMES,
  PRESETS,
  PROTOCOL_TRAITS,
  PROTOCOLS,
  type PresetName,
  type Protocol,
} from "@stepmark/core";
import { Link, Navigate, useNavigate } from "@tanstack/react-router";
import { type ReactElement, type ReactNode, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { Card } from "../../components/card.tsx";
import { Select, TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { Page } from "../../components/page.tsx";
import { ProgressMeter, workload } from "../../components/progress-meter.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { TopBar } from "../../components/top-bar.tsx";
import { call } from "../../lib/api.ts";

import { setMe, useAction, useApi, useMe } from "../../lib/queries.ts";

const PROTOCOL_TITLES = Object.fromEntries(
  PROTOCOLS.map((each) => [each, PROTOCOL_TRAITS[each].title]),
) as Record<Protocol, string>;

const PRESET_TITLES = {
  "": "No preset",
  ...Object.fromEntries(PRESET_NAMES.map((each) => [each, PRESETS[each].title])),
} as Record<PresetName | "", string>;

function presetHint(preset: PresetName | undefined, protocol: Protocol): string {
  if (!preset) return "A preset gives starting settings, and guidelines with worked examples.";
  return PRESETS[preset].protocol === protocol
    ? `${PRESETS[preset].purpose} You can change its settings and guidelines later.`
    : "Under this protocol, you get the general guidelines and only the settings that apply.";
}

export function ProjectsPage(): ReactElement {
  const me = useMe();
  // A manager has to reach an archived project to restore it.
  const open = me.projects.filter(({ archived, role }) => !archived || role === "manager");
  const [only] = open;
  if (!me.isAdmin && only && open.length === 1) {
    return (
      <Navigate
        to={only.role === "annotator" ? "/projects/$name/label" : "/projects/$name"}
        params={{ name: only.name }}
        replace
      />
    );
  }
  return (
    <>
      <TopBar />
      <Page narrow title="Projects">
        {me.isAdmin ? <AllProjects /> : <OwnProjects projects={open} />}
      </Page>
    </>
  );
}

function projectLink({ name }: { name: string }, badge?: ReactNode): ReactElement {
  return (
    <Link to="/projects/$name" params={{ name }}>
      <strong>{name}</strong> {badge}
    </Link>
  );
}

function OwnProjects({ projects }: { projects: Me["projects"] }): ReactElement {
  if (projects.length === 0)
    return <Empty title="You are not on a project yet">Ask an admin to add you to one.</Empty>;
  return (
    <Card title="Your projects">
      <Table
        label="Projects"
        rows={projects}
        rowKey={(row) => row.name}
        columns={[
          { title: "Project", cell: (row) => projectLink(row, row.archived && <Badge>Archived</Badge>) },
          { title: "Your role", cell: (row) => capitalised(row.role) },
        ]}
      />
    </Card>
  );
}

function AllProjects(): ReactElement {
  const projects = useApi("GET /projects", {});
  return (
    <Loaded query={projects}>
      {(rows) => (
        <>
          {rows.length > 0 && (
            <Card title="All projects">
              <Table
                label="Projects"
                rows={rows}
                rowKey={(row) => row.name}
                columns={[
                  {
                    title: "Project",
                    cell: (row) => projectLink(row, row.archivedAt && <Badge>Archived</Badge>),
                  },
                  { title: "Protocol", fit: "nowrap", cell: (row) => PROTOCOL_TITLES[row.protocol] },
                  { title: "Progress", fit: "fill", cell: (row) => <ProgressMeter states={row.states} /> },
                  {
                    title: "Done",
                    fit: "end",
                    cell: (row) =>
                      `${formatNumber(row.states.done)} of ${formatNumber(workload(row.states))}`,
                  },
                ]}
              />
            </Card>
          )}
          <NewProject first={rows.length === 0} />
        </>
      )}
    </Loaded>
  );
}

function NewProject({ first }: { first: boolean }): ReactElement {
  const navigate = useNavigate();
  const [protocol, setProtocol] = useState<Protocol>("first-error");
  const [preset, setPreset] = useState<PresetName>();
  const choosePreset = (chosen: PresetName | ""): void => {
    setPreset(chosen || undefined);
    if (chosen) setProtocol(PRESETS[chosen].protocol);
  };
  const create = useAction("POST /projects", async ({ name }) => {
    setMe(await call("GET /me", {}));
    await navigate({ to: "/projects/$name", params: { name } });
  });
  return (
    <Card title={first ? "Create your first project" : "New project"}>
      {first && <p>A project is one labelling effort: its solutions, guidelines, settings and people.</p>}
      <Form
        action={create}
        submit="Create project"
        onSubmit={(value) => create.mutate({ body: { name: value("name"), protocol, preset } })}
      >
        <div className="columns">
          <TextField label="Name" name="name" required maxLength={80} autoFocus={first} autoComplete="off" />
          <Select
            label="Preset"
            value={preset ?? ""}
            options={PRESET_TITLES}
            onChange={choosePreset}
            hint={presetHint(preset, protocol)}
          />
          <Select
            label="Protocol"
            value={protocol}
            options={PROTOCOL_TITLES}
            onChange={setProtocol}
            hint={`${PROTOCOL_TRAITS[protocol].purpose} It cannot be changed later.`}
          />
        </div>
      </Form>
    </Card>
  );
}
