import type { SetAside } from "@extgen/sdk/app";
import { diffLines } from "diff";
import { useMemo, useState } from "preact/hooks";
import { archiveDays, type FoundBackup } from "../../shared/contract.js";
import type { Backups } from "../backups.js";
import type { TableDocument } from "../document.js";
import type { Editor } from "../editor.js";
import { Button } from "./button.js";

/** The lines in which another version differs from the one in the grid. */
function Differences({ shown, other, label }: { shown: string; other: string; label: string }) {
  const parts = useMemo(
    // Texts that take long to compare have little in common, so the other is shown whole.
    () => diffLines(shown, other, { timeout: 100 }) ?? [{ value: other, added: true, removed: false }],
    [shown, other],
  ).filter(({ added, removed }) => added || removed);
  return (
    <dl class="differences" tabIndex={0}>
      {parts.length === 0 && <dd>The same as the table below</dd>}
      {parts.map(({ value, added }, index) => (
        <div key={index} class={added ? "other" : undefined}>
          <dt>{added ? label : "Here"}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Conflict({ document }: { document: TableDocument }) {
  const { text, conflict } = document.state.value;
  if (!conflict) return null;
  return (
    <div class="bar banner conflict">
      <span class="gap" role="alert">
        {document.name} was changed elsewhere. The version that you don't choose is set aside.
      </span>
      <Button label="Load their version" onPress={document.draft.takeTheirs} />
      <Button label="Overwrite with mine" onPress={document.draft.keepMine} />
      <Differences shown={text} other={conflict.text} label="Theirs" />
    </div>
  );
}

/** The versions that lost a conflict, or that a restored one replaced. */
export function SetAsideVersions({ document, backedUp }: { document: TableDocument; backedUp: boolean }) {
  const { text, setAside } = document.state.value;
  function bringBack(entry: SetAside) {
    document.draft.recover(entry);
    document.draft.dismiss(entry);
  }
  return setAside.map((entry) => (
    <div key={entry.text} class="bar banner" role="group" aria-label="Set aside">
      <span class="gap">
        {entry.from === "mine" ? "Your" : "Their"} earlier version is set aside
        {backedUp ? "" : " until you leave"}.
      </span>
      <Button label="Bring it back" onPress={() => bringBack(entry)} />
      <Button label="Delete it" onPress={() => document.draft.dismiss(entry)} />
      <Differences shown={text} other={entry.text} label="Set aside" />
    </div>
  ));
}

interface BackupsProps {
  editor: Editor;
  document: TableDocument;
  backups: Backups;
}

export function OtherBackups({ editor, document, backups }: BackupsProps) {
  const [showsArchive, setShowsArchive] = useState(false);
  const { text, loaded } = document.state.value;
  const otherText = ({ backup }: FoundBackup) =>
    [backup.edits, ...backup.setAside].find((version) => version && version.text !== text)?.text;
  const others = backups.others.value.filter((found) => otherText(found) !== undefined);
  const archived = others.filter((found) => found.archived).length;
  return (
    <>
      {archived > 0 && (
        <button
          type="button"
          class="link"
          aria-expanded={showsArchive}
          onClick={() => setShowsArchive(!showsArchive)}
        >
          Archived edits ({archived}), kept for {archiveDays} days
        </button>
      )}
      {others
        .filter((found) => showsArchive || !found.archived)
        .map((found) => (
          <div key={found.id} class={found.archived ? "bar banner" : "bar banner conflict"}>
            <span class="gap" role="alert">
              Unsaved work from {new Date(found.time).toLocaleString()}, in another tab or an earlier visit.
            </span>
            <Button
              label="Restore"
              disabled={!loaded}
              onPress={() => editor.attempt(() => backups.restore(found, document.draft))}
            />
            {!found.archived && (
              <Button label="Archive" onPress={() => editor.attempt(() => backups.archive(found))} />
            )}
            <Differences shown={text} other={otherText(found) ?? ""} label="Unsaved" />
          </div>
        ))}
    </>
  );
}
