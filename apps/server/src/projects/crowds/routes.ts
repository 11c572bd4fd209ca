import { completionWith, type crowdRoutes, UserError } from "@stepmark/core";
import { findCaller } from "../../accounts/credentials.ts";
import { describeMe, signedInAs, signIn } from "../../accounts/sign-in.ts";
import { type Handlers, OK } from "../../http/handlers.ts";
import { logEvent } from "../../http/log.ts";
import { baseUrlOf } from "../../http/public-address.ts";
import { isParticipant } from "../../store/users.ts";
import { getGuidelines } from "../guidelines/guidelines.ts";
import { earnedCompletion } from "./completion.ts";
import { currentJoinLink, describeJoinLink, revokeJoinLink, setJoinLink } from "./join-links.ts";
import { admit, createPersonalLink, getJoinLink, joinProject } from "./join-project.ts";

export const crowdHandlers: Handlers<typeof crowdRoutes> = {
  "GET /projects/{name}/join-link": ({ db, project, request }) => {
    const link = currentJoinLink(db, project.id);
    return { link: link ? describeJoinLink(db, baseUrlOf(request), link) : null };
  },

  "PUT /projects/{name}/join-link": ({ db, user, project, body: { basedOn, ...terms }, request }) => {
    const link = setJoinLink(db, user.name, project.id, terms, basedOn);
    logEvent(request, "set a join link");
    return describeJoinLink(db, baseUrlOf(request), link);
  },

  "DELETE /projects/{name}/join-link": ({ db, user, project, request }) => {
    revokeJoinLink(db, user.name, project.id);
    logEvent(request, "revoked a join link");
    return OK;
  },

  "POST /join/check": ({ db, body, request }) => {
    const visitor = signedInAs(db, request)?.user;
    const { link, project, onProject } = admit(db, body, visitor);
    return {
      project: project.name,
      consent: link.consent,
      guidelines: getGuidelines(db, project).text,
      signedIn: visitor
        ? { name: visitor.name, participant: isParticipant(db, visitor.id), onProject }
        : null,
    };
  },

  "POST /join": ({ db, body, request, reply }) => {
    const { user, personalLink } = joinProject(db, baseUrlOf(request), body, signedInAs(db, request)?.user);
    return { me: personalLink ? signIn(db, reply, user, "a join link") : describeMe(db, user), personalLink };
  },

  "POST /join/decline": ({ db, body }) => {
    const code = getJoinLink(db, body.secret).completionCodes?.noConsent;
    return { completion: code ? completionWith(code) : null };
  },

  "POST /join/resume": ({ db, body, reply }) => {
    const caller = findCaller(db, "personal-link", body.secret);
    if (!caller)
      throw new UserError(
        "bad-link",
        "This personal link has been replaced or revoked. Write to the researcher.",
        410,
      );
    return signIn(db, reply, caller.user, "a personal link");
  },

  "POST /me/personal-link": ({ db, user, request }) => {
    if (!isParticipant(db, user.id))
      throw new UserError("forbidden", "Only people who came by a join link have a personal link.", 403);
    logEvent(request, "made a personal link");
    return { personalLink: createPersonalLink(db, baseUrlOf(request), user) };
  },

  "GET /projects/{name}/completion": ({ db, project, user }) => ({
    completion: earnedCompletion(db, project, user),
  }),
};
