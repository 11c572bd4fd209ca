import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished } from "vitest";
import { writeInGroup } from "./group-commit.ts";
import { closeDatabase, openDatabase } from "./open.ts";
import { instance } from "./schema/people.ts";

function twoConnections() {
  const folder = mkdtempSync(join(tmpdir(), "stepmark-"));
  const [db, other] = [openDatabase(folder), openDatabase(folder)];
  onTestFinished(() => {
    for (const each of [db, other]) closeDatabase(each);
    rmSync(folder, { recursive: true });
  });
  const insert = (key, value = "") => db.insert(instance).values({ key, value }).run();
  const committed = () =>
    other
      .select()
      .from(instance)
      .all()
      .map(({ key }) => key);
  return { db, other, insert, committed };
}

describe("writeInGroup", () => {
  it("commits work that arrives together once, and answers only afterwards", async () => {
    const { db, insert, committed } = twoConnections();
    const first = writeInGroup(db, () => insert("a")).then(committed);
    const second = writeInGroup(db, () => insert("b") && committed());
    expect(await Promise.all([first, second])).toEqual([["a", "b"], []]);
  });

  it("takes back only the work that failed", async () => {
    const { db, insert, committed } = twoConnections();
    const results = await Promise.allSettled(
      [["a"], ["b", "a"], ["c"]].map((keys) => writeInGroup(db, () => keys.map((key) => insert(key)))),
    );
    expect([results.map(({ status }) => status), committed()]).toEqual([
      ["fulfilled", "rejected", "fulfilled"],
      ["a", "c"],
    ]);
  });

  it("acknowledges none of a group whose transaction was lost", async () => {
    const { db, insert, committed } = twoConnections();
    const conflict = () => db.$client.exec("insert or rollback into instance values ('a', '')");
    const results = await Promise.allSettled(
      [() => insert("a"), conflict, () => insert("c")].map((work) => writeInGroup(db, work)),
    );
    expect([results.map(({ status }) => status), committed()]).toEqual([Array(3).fill("rejected"), []]);
  });

  it("waits for another writer without blocking the thread", async () => {
    const { db, other, insert, committed } = twoConnections();
    other.$client.exec("begin immediate");
    const written = writeInGroup(db, () => insert("a"));
    await sleep(20);
    other.$client.exec("commit");
    await written;
    expect(committed()).toEqual(["a"]);
  });
});
