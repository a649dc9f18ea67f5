import { useFileDraft } from "@extgen/sdk/react";

export function Editor() {
  const draft = useFileDraft();
  if (!draft?.loaded) return null;
  return (
    <>
      <textarea value={draft.text} onChange={(event) => draft.edit(event.target.value)} />
      <button type="button" onClick={draft.save}>
        Save
      </button>
    </>
  );
}
