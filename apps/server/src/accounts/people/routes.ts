import type { peopleRoutes } from "@stepmark/core";
import { type Handlers, OK } from "../../http/handlers.ts";
import { logEvent } from "../../http/log.ts";
import { baseUrlOf } from "../../http/public-address.ts";
import { invitePeople, resetPerson } from "./invite-people.ts";
import { listPeople } from "./list-people.ts";
import { removeMember, setDisabled } from "./remove-people.ts";

export const peopleHandlers: Handlers<typeof peopleRoutes> = {
  "GET /projects/{name}/people": ({ db, project }) => listPeople(db, project.id),

  "POST /projects/{name}/people": async ({ db, user, project, role, body, request }) => {
    const invitations = await invitePeople(db, user.name, baseUrlOf(request), project, {
      ...body,
      byManager: role === "admin" ? undefined : user,
    });
    logEvent(request, "invited people", body);
    return invitations;
  },

  "DELETE /projects/{name}/people/{person}": ({ db, user, project, params, request }) => {
    removeMember(db, user.name, project, params.person);
    logEvent(request, "took someone off a project");
    return OK;
  },

  "PATCH /people/{person}": ({ db, user, params, body, request }) => {
    setDisabled(db, user, params.person, body.disabled);
    logEvent(request, `${body.disabled ? "disabled" : "enabled"} an account`);
    return OK;
  },

  "POST /people/{person}/reset": ({ db, user, params, request }) => {
    const invitations = resetPerson(db, user.name, baseUrlOf(request), params.person);
    logEvent(request, "reset an account");
    return invitations;
  },
};
