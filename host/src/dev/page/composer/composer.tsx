import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { DraftEdit, Mention, ShownComposer } from "../../protocol/state.js";
import { Icon } from "../parts/icon.js";
import { ask, tell } from "../socket.js";
import { showFailure } from "../store.js";
import { append, completeMention, mentionAtCaret, partsOf, type TypedMention } from "./editor.js";
import { useMentions } from "./mentions.js";
import { Picker } from "./picker.js";

interface Picking extends TypedMention {
  readonly active: number;
  readonly isDismissed: boolean;
  /** Enter was pressed before the search had an answer. */
  readonly isEntered: boolean;
}

/** Escape holds for one `@`, and the rest for one query. */
function follow(picking: Picking | undefined, typed: TypedMention | undefined): Picking | undefined {
  const isSame = picking !== undefined && picking.node === typed?.node && picking.start === typed.start;
  if (isSame && picking.query === typed?.query) return picking;
  return typed && { ...typed, active: 0, isDismissed: isSame && picking.isDismissed, isEntered: false };
}

export function Composer({ composer }: { composer: ShownComposer }) {
  const { draft, search } = composer;
  const element = useRef<HTMLDivElement>(null);
  const seen = useRef<Set<string>>(null);
  const [isEmpty, setEmpty] = useState(true);
  const [picking, setPicking] = useState<Picking>();
  const open = search && !picking?.isDismissed ? picking : undefined;
  const found = useMentions(search, open?.query);
  const item = open && found?.items[open.active];

  const editOf = (editor: HTMLElement): DraftEdit => ({
    parts: partsOf(editor),
    seen: [...(seen.current ?? [])],
  });
  const followCaret = () =>
    setPicking((old) => follow(old, element.current ? mentionAtCaret(element.current) : undefined));

  function onInput(): void {
    if (!element.current) return;
    const edit = editOf(element.current);
    tell(composer.edit, edit);
    setEmpty(edit.parts.length === 0);
    followCaret();
  }

  // The host keeps the draft. After the first drawing, only what Apps add to it is news.
  useLayoutEffect(() => {
    const editor = element.current;
    if (!editor) return;
    const added = draft.filter(({ id, isNew }) => !seen.current || (isNew && !seen.current.has(id)));
    seen.current = new Set(draft.flatMap(({ id, isNew }) => (isNew ? [id] : [])));
    for (const each of added) append(editor, each);
    setEmpty(partsOf(editor).length === 0);
  }, [draft]);

  useLayoutEffect(() => {
    document.addEventListener("selectionchange", followCaret);
    return () => document.removeEventListener("selectionchange", followCaret);
  }, []);

  function pick(picked: Mention): void {
    if (element.current && open) completeMention(element.current, open, picked);
    onInput();
  }

  function submit(): void {
    const editor = element.current;
    const edit = editor && editOf(editor);
    if (!editor || !edit?.parts.some((part) => typeof part !== "string" || part.trim())) return;
    const nodes = [...editor.childNodes];
    editor.replaceChildren();
    setEmpty(true);
    setPicking(undefined);
    ask(composer.submit, edit).catch(({ message }: Error) => {
      editor.prepend(...nodes);
      onInput();
      showFailure(message);
    });
  }

  const enter = () => (item ? pick(item) : submit());
  useLayoutEffect(() => {
    if (open?.isEntered && found && !found.error) enter();
  }, [found, open?.isEntered]);

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, isComposing, target } = event;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const count = found?.items.length ?? 0;
    if (isComposing || shiftKey || target !== element.current) return;
    if (open && step && item) setPicking({ ...open, active: (open.active + step + count) % count });
    else if (open && key === "Escape") setPicking({ ...open, isDismissed: true });
    else if (open && key === "Enter" && !found) setPicking({ ...open, isEntered: true });
    else if (key === "Enter" || (key === "Tab" && item)) enter();
    else return;
    event.preventDefault();
  }

  return (
    <div class="draft" role="group" aria-label="Composer">
      {open && <Picker found={found} active={open.active} onPick={pick} />}
      <div
        key="editor"
        ref={element}
        class="editor"
        contentEditable="plaintext-only"
        role="combobox"
        aria-label="Message"
        aria-expanded={open !== undefined}
        aria-controls="mentions"
        aria-activedescendant={item && `mention-${open.active}`}
        data-placeholder={isEmpty ? `Write a message${search ? ", or @ to mention" : ""}` : undefined}
        onInput={onInput}
        onKeyDown={onKeyDown}
      />
      <button type="button" class="icon-button primary" aria-label="Send" title="Send" onClick={submit}>
        <Icon name="send" />
      </button>
    </div>
  );
}
