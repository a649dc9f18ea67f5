import { useState } from "preact/hooks";

let lastId = 0;

/** Preact's `useId` counts in each root, and every item of a `StableList` is one. */
export const useId = (): string => useState(() => `id-${++lastId}`)[0];
