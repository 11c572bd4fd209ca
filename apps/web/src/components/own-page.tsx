import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { useProjectName } from "../lib/project.ts";
import { Page } from "./page.tsx";
import { TopBar } from "./top-bar.tsx";

/** The frame of a page about a person's own work, which they reach from the labelling screen. */
export function OwnPage({ title, children }: { title: string; children: ReactNode }): ReactElement {
  const name = useProjectName();
  return (
    <>
      <TopBar place={<span>{name}</span>}>
        <Link to="/projects/$name/label" params={{ name }} className="button">
          Back to labelling
        </Link>
      </TopBar>
      <Page title={title} narrow>
        {children}
      </Page>
    </>
  );
}
