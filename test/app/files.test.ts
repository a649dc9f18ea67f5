import { describe, expect, it } from "vitest";
import { settle, ways } from "./harness.js";
import { opened, updated, uri } from "./opened-file.js";

describe.each(ways)("the opened file through $way", (way) => {
  it.each(["text", "blob"])("reads %s as text and as bytes", async (as) => {
    const bytes = Buffer.from("\uFEFFgrüße 🔩");
    const contents = await (await opened(way, { as, bytes })).file.read();
    expect(contents).toMatchObject({ etag: "v1", writable: true });
    expect([contents.text(), Buffer.from(contents.bytes())]).toEqual(["\uFEFFgrüße 🔩", bytes]);
  });

  it("carries megabytes of binary data both ways, and won't pass them off as text", async () => {
    const { file, disk } = await opened(way, { as: "blob" });
    const bytes = new Uint8Array(3_000_000).map((_, index) => index * 7).subarray(1);
    await file.write(bytes, { overwrite: true });
    const contents = await file.read();
    expect([disk.bytes.equals(bytes), disk.bytes.equals(contents.bytes())]).toEqual([true, true]);
    expect(() => contents.text()).toThrow(expect.objectContaining({ code: "not-text" }));
  });

  it("asks for bytes, so that a host's decoding can't damage what is written back", async () => {
    const bytes = Buffer.from("caf\xe9", "latin1");
    const { file, disk, answers } = await opened(way, { bytes });
    const read = answers["resources/read"];
    answers["resources/read"] = ({ _meta }) => {
      disk.as = _meta?.["openai/resource"].representation ?? "text";
      return read();
    };
    await file.update((current) => current.bytes());
    expect(disk.bytes).toEqual(bytes);
    await expect(file.update((current) => `${current.text()}!`)).rejects.toMatchObject({ code: "not-text" });
  });

  it.each(["resources/read", "openai/resources/write"])(
    "saves in the order of the calls, though the first %s is slow",
    async (method) => {
      const { file, disk, answers } = await opened(way);
      const answer = answers[method];
      answers[method] = (params) => {
        answers[method] = answer;
        return settle(10).then(() => answer(params));
      };
      await Promise.all(["older", "newer"].map((text) => file.write(text, { overwrite: true })));
      expect(String(disk.bytes)).toBe("newer");
    },
  );

  it("gives the three outcomes of a write", async () => {
    const { file } = await opened(way);
    expect(await file.write("a", { ifMatch: "v1" })).toEqual({ outcome: "saved", etag: "v2" });
    expect(await file.write("b", { ifMatch: "v1" })).toEqual({ outcome: "conflict", etag: "v2" });
    expect(await file.write("c".repeat(101), { ifMatch: "v2" })).toEqual({
      outcome: "too-large",
      maxBytes: 100,
    });
  });

  it("rejects results that break the spec", async () => {
    const { file, answers } = await opened(way);
    answers["openai/resources/write"] = () => ({ outcome: "saved" });
    await expect(file.write("a", { ifMatch: "v1" })).rejects.toMatchObject({ code: "invalid-result" });
    answers["resources/read"] = () => ({ contents: [{ uri, blob: "!" }] });
    await expect(file.read()).rejects.toMatchObject({ code: "invalid-result" });
  });

  it("refuses another URI, a missing ETag and data of another kind", async () => {
    const { ext, file, count } = await opened(way, { etags: false });
    await expect(ext.openai.writeResource({ uri: "host-resource://other", text: "" })).rejects.toMatchObject({
      code: "not-opened-file",
      rule: "write-opened-file-only",
    });
    await expect(file.write("a")).rejects.toMatchObject({ code: "no-etag" });
    await expect(file.update(() => "a")).rejects.toMatchObject({ code: "no-etag" });
    await expect(file.write(new ArrayBuffer(2), { overwrite: true })).rejects.toMatchObject({
      code: "invalid-params",
    });
    expect(count("openai/resources/write")).toBe(0);
  });

  it.each([false, undefined, "yes"])("refuses to write when writable is %s", async (writable) => {
    const { file, count } = await opened(way, { writable });
    const refusal = { code: "not-writable", rule: "write-needs-writable" };
    await expect(file.write("a", { overwrite: true })).rejects.toMatchObject(refusal);
    await expect(file.update(() => "a")).rejects.toMatchObject(refusal);
    expect(count("openai/resources/write")).toBe(0);
  });

  it("keeps its handle for the same file, and retires it for another", async () => {
    const { ext, file, notify } = await opened(way);
    const open = (resourceUri) =>
      notify("ui/notifications/tool-input", { arguments: { file: { name: "a.txt", resourceUri } } });
    await open(uri);
    expect(ext.openai.file.get()).toBe(file);
    await open("host-resource://next");
    await expect(file.write("a", { overwrite: true })).rejects.toMatchObject({ code: "not-opened-file" });
  });

  it("redoes an update on top of someone else's change", async () => {
    const { file, disk, save } = await opened(way);
    await file.update((current) => {
      if (current.etag === "v1") save("theirs");
      return `${current.text()} ours`;
    });
    expect(String(disk.bytes)).toBe("theirs ours");
  });

  it("gives up on an update that keeps conflicting", async () => {
    const { file, disk, save, count } = await opened(way);
    const result = await file.update(() => save("theirs") && "ours", { attempts: 3 });
    expect([result.outcome, String(disk.bytes), count("openai/resources/write")]).toEqual([
      "conflict",
      "theirs",
      3,
    ]);
  });

  it("loses none of many updates at once", async () => {
    const { file, disk } = await opened(way);
    await Promise.all(
      Array.from({ length: 20 }, () => file.update((current) => String(Number(current.text()) + 1))),
    );
    expect(String(disk.bytes)).toBe("20");
  });

  it("shares one subscription among watchers, and tells each of a version once", async () => {
    const { file, save, notify, count } = await opened(way);
    const seen = [[], []];
    const stops = await Promise.all(seen.map((list) => file.watch((contents) => list.push(contents.text()))));
    save("1");
    await notify(updated, { uri: "host-resource://other" });
    expect(seen).toEqual([["0"], ["0"]]);
    await notify(updated, { uri });
    await notify(updated, { uri });
    await stops[0]();
    save("2");
    await notify(updated, { uri });
    expect([seen, count("resources/unsubscribe")]).toEqual([
      [
        ["0", "1"],
        ["0", "1", "2"],
      ],
      0,
    ]);
    await stops[1]();
    await stops[1]();
    expect([count("resources/subscribe"), count("resources/unsubscribe")]).toEqual([1, 1]);
  });

  it("reads twice at most for a burst of changes, and ends at the last", async () => {
    const { file, save, notify, count, answers } = await opened(way);
    const seen = [];
    await file.watch((contents) => seen.push(contents.text()));
    const read = answers["resources/read"];
    let release;
    const held = new Promise((resolve) => (release = resolve));
    answers["resources/read"] = () => Promise.resolve(read()).then((result) => held.then(() => result));
    for (let n = 1; n <= 10; n++) await notify(updated, save(String(n)) && { uri });
    release();
    await settle();
    expect([seen, count("resources/read")]).toEqual([["0", "1", "10"], 3]);
  });

  it("leaves no subscription behind a watch that fails", async () => {
    const { file, answers, count } = await opened(way);
    answers["resources/read"] = () => Promise.reject(new Error("gone"));
    await expect(file.watch(() => {})).rejects.toMatchObject({ code: "request-failed" });
    expect(count("resources/unsubscribe")).toBe(1);
  });
});
