import { createDraft, fileDraft } from "@extgen/sdk/app";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { settle, ways } from "./harness.js";
import { opened, updated, uri } from "./opened-file.js";

/** A storage that the test can change behind the draft's back. `pause` delays each of its steps. */
function memory(text = "0", pause = async () => {}) {
  const storage = {
    now: { text, version: "1", writable: true },
    listener: undefined,
    put: (next) => (storage.now = { ...storage.now, text: next, version: String(+storage.now.version + 1) }),
    async read() {
      const { now } = storage;
      await pause();
      return now;
    },
    async write(next, version) {
      await pause();
      const result = version === storage.now.version ? storage.put(next) : "conflict";
      await pause();
      return result;
    },
    async watch(listener) {
      storage.listener = listener;
      return () => (storage.listener = undefined);
    },
  };
  return storage;
}

async function drafted(options?, storage = memory()) {
  const draft = createDraft(storage, options);
  await draft.settled();
  const theySave = (text) => {
    storage.listener(storage.put(text));
    return draft.settled();
  };
  return { draft, storage, theySave };
}

function shelf(kept?) {
  const backup = {
    kept,
    saves: 0,
    load: () => backup.kept,
    async save(next) {
      await settle();
      Object.assign(backup, { kept: next && JSON.parse(JSON.stringify(next)), saves: backup.saves + 1 });
    },
  };
  return backup;
}

it("follows the storage while it is clean, and is dirty only while its text differs", async () => {
  const { draft, theySave } = await drafted();
  await theySave("1");
  expect(draft.get()).toMatchObject({ loaded: true, text: "1", dirty: false, writable: true });
  draft.edit((text) => `${text}!`);
  expect(draft.get()).toMatchObject({ text: "1!", dirty: true });
  draft.edit("1");
  expect(draft.get().dirty).toBe(false);
});

it("keeps what is typed during a save, and takes no echo for a conflict", async () => {
  const { draft, storage } = await drafted(
    {},
    memory("0", () => settle(1)),
  );
  const before = storage.now;
  draft.edit("a");
  const saving = draft.save();
  await settle();
  draft.edit("ab");
  expect([draft.get().saving, await saving]).toEqual([true, true]);
  storage.listener(storage.now);
  storage.listener(before);
  await draft.settled();
  expect(draft.get()).toMatchObject({ text: "ab", dirty: true, saving: false, conflict: undefined });
  expect(storage.now.text).toBe("a");
});

it.each([
  ["keepMine", "mine", { text: "theirs", from: "theirs" }],
  ["takeTheirs", "theirs", { text: "mine", from: "mine" }],
])("sets the other text aside on %s, and can bring it back", async (choice, stored, aside) => {
  const { draft, storage } = await drafted();
  draft.edit("mine");
  storage.put("theirs");
  expect([await draft.save(), await draft.save(), draft.get().conflict.text]).toEqual([
    false,
    false,
    "theirs",
  ]);
  await draft[choice]();
  expect(storage.now.text).toBe(stored);
  expect(draft.get()).toMatchObject({ text: stored, dirty: false, conflict: undefined, setAside: [aside] });
  draft.recover(aside);
  expect([await draft.save(), storage.now.text]).toEqual([true, aside.text]);
  draft.dismiss(aside);
  expect(draft.get().setAside).toEqual([]);
});

it("keeps mine only over the version that the user saw", async () => {
  const { draft, storage, theySave } = await drafted();
  draft.edit("mine");
  await theySave("seen");
  storage.put("unseen");
  expect([await draft.keepMine(), storage.now.text, draft.get().conflict.text]).toEqual([
    false,
    "unseen",
    "unseen",
  ]);
});

it("saves through a new version with the same text, and through edits that merge", async () => {
  const merge = ({ base, mine, theirs }) =>
    mine.endsWith(base) ? mine + theirs.slice(base.length) : undefined;
  const { draft, storage } = await drafted({ merge });
  draft.edit("a");
  storage.put("0");
  expect([await draft.save(), storage.now.text]).toEqual([true, "a"]);
  draft.edit("<a");
  storage.put("a>");
  expect([await draft.save(), storage.now.text]).toEqual([true, "<a>"]);
});

it("shows a failed read or save as its error, keeps the edits, and tries again", async () => {
  const storage = memory();
  const [read, write] = [storage.read.bind(storage), storage.write.bind(storage)];
  storage.read = storage.write = () => Promise.reject(new Error("offline"));
  const { draft } = await drafted({}, storage);
  expect(draft.get()).toMatchObject({ loaded: false, writable: false, error: { message: "offline" } });
  storage.read = read;
  await draft.reload();
  draft.edit("a");
  expect(await draft.save()).toBe(false);
  expect(draft.get()).toMatchObject({ text: "a", dirty: true, error: { message: "offline" } });
  storage.write = write;
  expect([await draft.save(), draft.get().error]).toEqual([true, undefined]);
});

describe("a backup", () => {
  it("keeps up with typing that never pauses, and is cleared by a save", async () => {
    const backup = shelf();
    const { draft } = await drafted({ backup });
    for (let key = 1; key <= 100; key++) {
      draft.edit("x".repeat(key));
      if (key % 10 === 0) await settle();
    }
    expect(backup.kept.edits.text.length).toBeGreaterThan(50);
    await draft.settled();
    expect([backup.kept.edits.text.length, backup.saves < 30]).toEqual([100, true]);
    await draft.save();
    await draft.settled();
    expect(backup.kept).toBeUndefined();
  });

  it("comes back after a reload, as a conflict if the text has changed since", async () => {
    const backup = shelf();
    const { draft, storage } = await drafted({ backup });
    draft.edit("mine");
    await draft.settled();
    expect((await drafted({ backup }, storage)).draft.get()).toMatchObject({
      text: "mine",
      conflict: undefined,
    });
    storage.put("theirs");
    const later = (await drafted({ backup }, storage)).draft;
    expect(later.get()).toMatchObject({ text: "mine", conflict: { text: "theirs" } });
    later.takeTheirs();
    await later.settled();
    expect((await drafted({ backup }, storage)).draft.get().setAside).toEqual([
      { text: "mine", from: "mine" },
    ]);
  });

  it("is no conflict when its edits were saved after all", async () => {
    const backup = shelf({ edits: { text: "0", version: "0" }, setAside: [] });
    const { draft } = await drafted({ backup });
    expect([draft.get().dirty, backup.kept]).toEqual([false, undefined]);
  });

  it("that can't be read neither keeps the text from opening nor is overwritten", async () => {
    const backup = shelf({ edits: { text: "older", version: "1" }, setAside: [] });
    const { load } = backup;
    backup.load = () => Promise.reject(new Error("offline"));
    const { draft } = await drafted({ backup });
    draft.edit("new");
    await draft.settled();
    expect([draft.get().text, draft.get().error.message, backup.saves]).toEqual(["new", "offline", 0]);
    backup.load = load;
    draft.edit("newer");
    await draft.settled();
    expect(backup.kept).toMatchObject({ edits: { text: "newer" }, setAside: [{ text: "older" }] });
  });

  it("sets newer edits aside when it is restored over them", async () => {
    const { draft } = await drafted();
    draft.edit("newer");
    draft.restore({ edits: { text: "older", version: "1" }, setAside: [] });
    expect(draft.get()).toMatchObject({ text: "older", setAside: [{ text: "newer" }] });
  });

  it("of another tab is not cleared by a draft that has nothing to keep", async () => {
    const backup = shelf();
    const { theySave } = await drafted({ backup });
    await theySave("1");
    expect(backup.saves).toBe(0);
  });
});

it("loses no one's words, in any order of edits, saves, choices and late news", async () => {
  const steps = fc.constantFrom("type", "save", "keepMine", "takeTheirs", "reload", "theirs", "news", "wait");
  const property = fc.asyncProperty(fc.array(steps, { maxLength: 40, size: "max" }), async (run) => {
    const { draft, storage } = await drafted(
      {},
      memory("", () => Promise.resolve()),
    );
    const words = [];
    const word = () => `<${words.push(`<${words.length + 1}>`)}>`;
    const news = [];
    const act = {
      type: () => draft.edit((text) => text + word()),
      theirs: () => news.push(storage.put(storage.now.text + word())),
      news: () => storage.listener(news.shift() ?? storage.now),
      wait: () => {},
    };
    for (const step of run) {
      void (act[step] ?? draft[step])();
      await Promise.resolve();
    }
    await draft.settled();
    const kept = [storage.now, draft.get(), ...draft.get().setAside].map(({ text }) => text).join();
    expect(words.filter((it) => !kept.includes(it))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

describe.each(ways)("the draft of the opened file through $way", (way) => {
  async function fileDrafted(state?) {
    const host = await opened(way, state);
    const draft = fileDraft(host.file);
    await draft.settled();
    return { ...host, draft };
  }

  it("is one for the file, sees a conflict as it comes, and stops watching when closed", async () => {
    const { draft, file, save, disk, notify, count } = await fileDrafted();
    draft.edit("mine");
    await notify(updated, save("theirs") && { uri });
    expect(fileDraft(file).get()).toMatchObject({ text: "mine", conflict: { text: "theirs" } });
    expect([await draft.keepMine(), String(disk.bytes)]).toEqual([true, "mine"]);
    await draft.close();
    expect(count("resources/unsubscribe")).toBe(1);
  });

  it("keeps a byte order mark and line endings", async () => {
    const { draft, disk } = await fileDrafted({ as: "blob", bytes: Buffer.from("\uFEFFå\r\n") });
    expect(draft.get().dirty).toBe(false);
    draft.edit((text) => `${text}b`);
    await draft.save();
    expect(disk.bytes).toEqual(Buffer.from("\uFEFFå\r\nb"));
  });

  it("says why a file can't be saved or read", async () => {
    const { draft } = await fileDrafted();
    draft.edit("x".repeat(101));
    expect([await draft.save(), draft.get().error.code]).toEqual([false, "too-large"]);
    const binary = await fileDrafted({ as: "blob", bytes: Buffer.from([0xff]) });
    expect(binary.draft.get()).toMatchObject({ loaded: false, error: { code: "not-text" } });
  });
});
