import type { peopleRoutes } from "@stepmark/core";
import { type Handlers, OK } from "../../http/handlers.ts";
import { baseUrlOf } from "../../http/sign-in-cookie.ts";
import { invitePeople, resetPerson } from "./invite-people.ts";
import { listPeople } from "./list-people.ts";
import { removeMember, setDisabled } from "./remove-people.ts";

export const peopleHandlers: Handlers<typeof peopleRoutes> = {
  "GET /projects/{name}/people": ({ db, project }) => listPeople(db, project.id),

  "POST /projects/{name}/people": ({ db, user, project, body, request }) =>
    invitePeople(db, user.name, baseUrlOf(request), project, body),

  "DELETE /projects/{name}/people/{person}": ({ db, user, project, params }) => {
    removeMember(db, user.name, project, params.person);
    return OK;
  },

  "PATCH /people/{person}": ({ db, user, params, body }) => {
    setDisabled(db, user, params.person, body.disabled);
    return OK;
  },

  "POST /people/{person}/reset": ({ db, user, params, request }) =>
    resetPerson(db, user.name, baseUrlOf(request), params.person),
};
