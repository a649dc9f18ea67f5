import { ExtensionError } from "./errors.js";

/** Spreading more than this into one call risks the engine's limit on arguments. */
const chunkSize = 0x2000;

export function toBase64(data: Uint8Array): string {
  // Anything else, such as an ArrayBuffer or a Blob, has no bytes to index and would come out empty.
  if (!ArrayBuffer.isView(data)) throw new ExtensionError("invalid-params", "Give a string or a Uint8Array");
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  let binary = "";
  for (let start = 0; start < bytes.length; start += chunkSize) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + chunkSize));
  }
  return btoa(binary);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
