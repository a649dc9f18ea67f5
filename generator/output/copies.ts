import { readFileSync } from "node:fs";
import type { Files } from "../emit/files.js";
import type { EntryPoint } from "../emit/packages/entry-points.js";
import { packagePath } from "../package-root.js";
import type { SpecConfig } from "../spec/spec.js";
import { withCopyHeader } from "./copy-header.js";
import { filesUnder } from "./files-under.js";
import { behaviourFolders, copyFolder } from "./layout.js";

const hidden = (path: string) => /(?:^|\/)\./.test(path);

/** The hand-written behaviour that goes with these specs, by its path in the output. */
export function behaviourCopies(configs: readonly SpecConfig[], entries?: readonly EntryPoint[]): Files {
  return new Map(
    behaviourFolders(configs, entries).flatMap((folder) =>
      filesUnder(packagePath("templates", folder), hidden).map((path) => [
        `${copyFolder(folder)}/${path}`,
        withCopyHeader(
          readFileSync(packagePath("templates", folder, path), "utf8"),
          `templates/${folder}/${path}`,
        ),
      ]),
    ),
  );
}
