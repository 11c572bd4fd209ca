import {
  createRootRoute,
  createRoute,
  createRouter,
  Link,
  parseSearchWith,
  stringifySearchWith,
} from "@tanstack/react-router";
import { Page } from "../components/page.tsx";
import { Empty, Loading } from "../components/states.tsx";
import { SignInGate } from "../features/accounts/sign-in-gate.tsx";
import { lazyPage as lazy } from "./lazy-page.tsx";
import { PageError } from "./page-error.tsx";

// Every page is its own chunk, so that the labelling screen loads none of the others.
const root = createRootRoute({
  // Each page validates the search parameters that it reads.
  validateSearch: (search) => search as Record<string, string | number | boolean | undefined>,
});
const signedIn = createRoute({ getParentRoute: () => root, id: "signed-in", component: SignInGate });
const project = createRoute({
  getParentRoute: () => signedIn,
  path: "projects/$name",
  component: lazy(() => import("./project-layout.tsx"), "ProjectLayout"),
});
const inside = { getParentRoute: () => signedIn };
const inProject = { getParentRoute: () => project };

const routeTree = root.addChildren([
  createRoute({
    getParentRoute: () => root,
    path: "welcome",
    component: lazy(() => import("../features/accounts/welcome-page.tsx"), "WelcomePage"),
  }),
  createRoute({
    getParentRoute: () => root,
    path: "sign-on",
    component: lazy(() => import("../features/accounts/sign-on-failed-page.tsx"), "SignOnFailedPage"),
  }),
  createRoute({
    getParentRoute: () => root,
    path: "join",
    component: lazy(() => import("../features/crowds/join-page.tsx"), "JoinPage"),
  }),
  createRoute({
    getParentRoute: () => root,
    path: "resume",
    component: lazy(() => import("../features/crowds/resume-page.tsx"), "ResumePage"),
  }),
  signedIn.addChildren([
    createRoute({
      ...inside,
      path: "/",
      component: lazy(() => import("../features/projects/projects-page.tsx"), "ProjectsPage"),
    }),
    createRoute({
      ...inside,
      path: "account",
      component: lazy(() => import("../features/accounts/account-page.tsx"), "AccountPage"),
    }),
    createRoute({
      ...inside,
      path: "projects/$name/label",
      component: lazy(() => import("../features/labelling/label-page.tsx"), "LabelPage"),
    }),
    createRoute({
      ...inside,
      path: "projects/$name/spot-check",
      component: lazy(() => import("../features/labelling/label-page.tsx"), "SpotCheckPage"),
    }),
    createRoute({
      ...inside,
      path: "projects/$name/my-time",
      component: lazy(() => import("../features/time/my-time-page.tsx"), "MyTimePage"),
    }),
    createRoute({
      ...inside,
      path: "projects/$name/feedback",
      component: lazy(() => import("../features/feedback/feedback-page.tsx"), "FeedbackPage"),
    }),
    createRoute({
      ...inside,
      path: "projects/$name/gold/$id",
      component: lazy(() => import("../features/gold/gold-editor-page.tsx"), "GoldEditorPage"),
    }),
    createRoute({
      ...inside,
      path: "projects/$name/review/$id",
      component: lazy(() => import("../features/review/case-page.tsx"), "CasePage"),
    }),
    project.addChildren([
      createRoute({
        ...inProject,
        path: "solutions",
        component: lazy(() => import("../features/solutions/solutions-page.tsx"), "SolutionsPage"),
      }),
      createRoute({
        ...inProject,
        path: "solutions/$id",
        component: lazy(() => import("../features/solutions/solution-page.tsx"), "SolutionPage"),
      }),
      createRoute({
        ...inProject,
        path: "time",
        component: lazy(() => import("../features/time/time-page.tsx"), "TimePage"),
      }),
      createRoute({
        ...inProject,
        path: "models",
        component: lazy(() => import("../features/models/models-page.tsx"), "ModelsPage"),
      }),
      createRoute({
        ...inProject,
        path: "gold",
        component: lazy(() => import("../features/gold/gold-page.tsx"), "GoldPage"),
      }),
      createRoute({
        ...inProject,
        path: "quality",
        component: lazy(() => import("../features/quality/quality-page.tsx"), "QualityPage"),
      }),
      createRoute({
        ...inProject,
        path: "quality/$person",
        component: lazy(() => import("../features/quality/annotator-page.tsx"), "AnnotatorPage"),
      }),
      createRoute({
        ...inProject,
        path: "review",
        component: lazy(() => import("../features/review/review-page.tsx"), "ReviewPage"),
      }),
      createRoute({
        ...inProject,
        path: "/",
        component: lazy(() => import("../features/overview/overview-page.tsx"), "OverviewPage"),
      }),
      createRoute({
        ...inProject,
        path: "people",
        component: lazy(() => import("../features/people/people-page.tsx"), "PeoplePage"),
      }),
      createRoute({
        ...inProject,
        path: "data",
        component: lazy(() => import("../features/data/data-page.tsx"), "DataPage"),
      }),
      createRoute({
        ...inProject,
        path: "guidelines",
        component: lazy(() => import("../features/guidelines/guidelines-page.tsx"), "GuidelinesPage"),
      }),
      createRoute({
        ...inProject,
        path: "settings",
        component: lazy(() => import("../features/settings/settings-page.tsx"), "SettingsPage"),
      }),
      createRoute({
        ...inProject,
        path: "log",
        component: lazy(() => import("../features/audit/audit-log-page.tsx"), "AuditLogPage"),
      }),
    ]),
  ]),
]);

/** The router reads search values as JSON, which would round an id of 24 digits, and turn a search for 1.50 into 1.5. */
function parseExactly(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (JSON.stringify(value) !== text) throw new Error("It stays text.");
  return value;
}

export const router = createRouter({
  parseSearch: parseSearchWith(parseExactly),
  stringifySearch: stringifySearchWith(JSON.stringify, parseExactly),
  routeTree,
  basepath: new URL(document.baseURI).pathname,
  defaultPreload: "intent",
  defaultPendingComponent: Loading,
  defaultNotFoundComponent: () => (
    <Page title="Not found">
      <Empty title="There is no page at this address" action={<Link to="/">Go to your projects</Link>} />
    </Page>
  ),
  defaultErrorComponent: PageError,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
