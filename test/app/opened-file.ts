import { connected } from "./harness.js";

export const uri = "host-resource://notes";
export const updated = "notifications/resources/updated";

/** An app that was opened on one file, which the test can change behind its back. */
export async function opened(way, state = {}) {
  const disk = { bytes: Buffer.from("0"), version: 1, as: "text", writable: true, etags: true, ...state };
  const etag = () => `v${disk.version}`;
  const save = (bytes) => Object.assign(disk, { bytes: Buffer.from(bytes), version: disk.version + 1 });
  const answers = {
    "resources/read": () => {
      const metadata = { writable: disk.writable, ...(disk.etags && { etag: etag() }) };
      const data = disk.bytes.toString(disk.as === "text" ? "utf8" : "base64");
      return { contents: [{ uri, [disk.as]: data, _meta: { "openai/resource": metadata } }] };
    },
    "openai/resources/write": ({ ifMatch, text, blob }) => {
      if (ifMatch !== undefined && ifMatch !== etag()) return { outcome: "conflict", etag: etag() };
      if (text?.length > 100) return { outcome: "too-large", maxBytes: 100 };
      save(text ?? Buffer.from(blob, "base64"));
      return { outcome: "saved", etag: etag() };
    },
    "resources/subscribe": () => ({}),
    "resources/unsubscribe": () => ({}),
  };
  const both = await connected(way, { answers });
  await both.bridge.sendToolInput({ arguments: { file: { name: "notes.txt", resourceUri: uri } } });
  const count = (method) => both.sent.filter((message) => message.method === method).length;
  return { ...both, answers, disk, save, count, file: await both.ext.openai.file.ready() };
}
