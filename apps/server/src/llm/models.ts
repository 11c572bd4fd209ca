import { type JsonObject, nameSchema, type RewardStyle, UserError } from "@stepmark/core";
import { type Db, type Model, models, write } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { isVariableName } from "../environment.ts";
import { logChange } from "../store/audit-log.ts";
import { validate } from "../validate.ts";

export function listModels(db: Db): Model[] {
  return db.select().from(models).orderBy(models.name).all();
}

export function getModel(db: Db, name: string): Model {
  const all = listModels(db);
  const model = all.find((each) => each.name === name.trim().normalize("NFC"));
  if (model) return model;
  const remedy =
    all.length > 0
      ? `The models are: ${all.map((each) => each.name).join(", ")}.`
      : "Connect one with `stepmark model add`.";
  throw new UserError("not-found", `There is no model called "${name}". ${remedy}`, 404);
}

/** Stores a model, in place of any of that name. A refusal never repeats the input, which may be a key. */
export function addModel(
  db: Db,
  actor: string,
  given: {
    name: string;
    url: string;
    model: string;
    keyEnv?: string;
    reward?: RewardStyle;
    extraBody?: string;
  },
): Model {
  const { keyEnv = null } = given;
  if (keyEnv !== null && !isVariableName(keyEnv)) {
    throw new UserError(
      "invalid",
      "--key-env takes the name of an environment variable, such as JUDGE_KEY, and not the key itself.",
    );
  }
  if (!given.model.trim()) throw new UserError("invalid", "--model must be the server's name for the model.");
  const model = {
    name: validate(nameSchema.max(70, "must be at most 70 characters"), given.name, "The model's name"),
    url: baseUrl(given.url),
    model: given.model.trim(),
    keyEnv,
    reward: given.reward ?? null,
    extraBody: given.extraBody === undefined ? null : parseExtraBody(given.extraBody),
  };
  write(db, () => {
    db.insert(models).values(model).onConflictDoUpdate({ target: models.name, set: model }).run();
    logChange(db, null, actor, "settings", `Connected the model ${model.name}.`);
  });
  return model;
}

export function removeModel(db: Db, actor: string, name: string): Model {
  return write(db, () => {
    const model = getModel(db, name);
    db.delete(models).where(eq(models.name, model.name)).run();
    logChange(db, null, actor, "settings", `Removed the model ${model.name}.`);
    return model;
  });
}

function baseUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url?.protocol !== "http:" && url?.protocol !== "https:")
    throw new UserError("invalid", "--url must be a web address, such as http://127.0.0.1:8000/v1.");
  // Azure's deployment addresses need their API's version.
  const hasQuery = [...url.searchParams.keys()].some((key) => key !== "api-version");
  if (url.username || url.password || hasQuery || url.hash) {
    throw new UserError(
      "invalid",
      "--url is stored, so it may hold no password, fragment or query but api-version. Put a key in an environment variable, and name that with --key-env.",
    );
  }
  return url.origin + url.pathname.replace(/\/*(?:\/chat\/completions\/*)?$/, "") + url.search;
}

/** With these, a reply would not be to what was asked, or a long solution would be cut. */
const RESERVED_FIELDS = ["model", "messages", "input", "stream", "truncate_prompt_tokens"];

function parseExtraBody(text: string): JsonObject {
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {}
  if (typeof body !== "object" || body === null || Array.isArray(body))
    throw new UserError("invalid", `--extra-body must be a JSON object, such as '{"top_p": 0.95}'.`);
  const reserved = RESERVED_FIELDS.find((field) => field in body);
  if (reserved) throw new UserError("invalid", `--extra-body cannot set "${reserved}".`);
  return body as JsonObject;
}
