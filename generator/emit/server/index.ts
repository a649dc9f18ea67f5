import type { Spec } from "../../spec/spec.js";
import type { Files } from "../files.js";

export function emitServer(_specs: readonly Spec[]): Files {
  return new Map();
}
