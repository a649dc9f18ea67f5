import type { ResourceLink } from "@extgen/sdk/openai";
import { useRef, useState } from "preact/hooks";
import type { ChatGPTState } from "../../protocol/state.js";
import { Chip, ForModel } from "../parts/chip.js";
import { Icon, IconButton, Picture } from "../parts/icon.js";
import { act } from "../socket.js";
import { splitMention, useMentions } from "./mentions.js";

function Context({ host, afterRemoval }: { host: ChatGPTState; afterRemoval: () => void }) {
  if (host.contextForModel === undefined) return null;
  return (
    <section class="context" aria-label="Context">
      {host.context.map(({ title, attachments }) => (
        <div key={title} class="group" role="group" aria-label={title}>
          <span class="hint clip">{title}</span>
          {attachments.map((chip) => (
            <Chip
              key={chip.id}
              chip={chip}
              onRemove={() => act("removeAttachment", { id: chip.id }, afterRemoval)}
            />
          ))}
          {attachments.length > 1 && (
            <IconButton
              icon="close"
              label={`Remove all of ${title}`}
              onClick={() => act("removeGroup", { title }, afterRemoval)}
            />
          )}
        </div>
      ))}
      <ForModel json={host.contextForModel} />
    </section>
  );
}

export function Composer({ host, offersMentions }: { host: ChatGPTState; offersMentions: boolean }) {
  const [texts, setTexts] = useState<Record<string, string>>({});
  const [active, setActive] = useState(0);
  const [isDismissed, setDismissed] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const text = texts[host.thread] ?? "";
  const mention = offersMentions && !isDismissed ? splitMention(text) : undefined;
  const found = useMentions(mention?.query);
  const items = found?.items ?? [];
  const focus = () => input.current?.focus();

  function setText(next: string): void {
    setTexts({ ...texts, [host.thread]: next });
    setActive(0);
    if (!splitMention(next)) setDismissed(false);
  }

  function pick(item: ResourceLink): void {
    act("mention", { before: mention?.before ?? "", item }, focus);
    setText("");
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (!text.trim() && host.draft.length === 0) return;
    act("submit", { text });
    setText("");
  }

  function onKeyDown(event: KeyboardEvent): void {
    const [item, last] = [items[active], host.draft.at(-1)];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && item) setActive((active + step + items.length) % items.length);
    else if (event.key === "Enter" && item) pick(item);
    else if (event.key === "Escape" && mention) setDismissed(true);
    else if (event.key === "Backspace" && !text && last && !event.repeat)
      act("removeFromDraft", { id: last.id });
    // Enter during a search is meant for its first result, and must not send the message.
    else if (!(event.key === "Enter" && mention && !found)) return;
    event.preventDefault();
  }

  return (
    <form class="composer" aria-label="Composer" onSubmit={submit}>
      {mention && (
        <div class="mentions">
          <div id="mentions" role="listbox" aria-label="Mentions">
            {items.map((item, index) => (
              <div
                key={index}
                id={`mention-${index}`}
                ref={(option) =>
                  index === active ? option?.scrollIntoView({ block: "nearest" }) : undefined
                }
                class="row"
                role="option"
                aria-selected={index === active}
                onClick={() => pick(item)}
              >
                <Picture src={item.icons?.[0]?.src} fallback="file" />
                <span class="clip">{item.title ?? item.name}</span>
                <span class="clip hint">{item.description}</span>
              </div>
            ))}
          </div>
          {items.length === 0 && (
            <p class="hint" role="status">
              {found ? (found.error ?? "Nothing found.") : "Searching…"}
            </p>
          )}
        </div>
      )}
      <Context host={host} afterRemoval={focus} />
      <div class="draft">
        {host.draft.map((chip) => (
          <Chip key={chip.id} chip={chip} onRemove={() => act("removeFromDraft", { id: chip.id }, focus)} />
        ))}
        <input
          ref={input}
          role="combobox"
          aria-label="Message"
          aria-expanded={mention !== undefined}
          aria-controls="mentions"
          aria-activedescendant={items[active] && `mention-${active}`}
          autocomplete="off"
          placeholder={
            host.draft.length > 0 ? "" : `Write a message${offersMentions ? ", or @ to mention" : ""}`
          }
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <button type="submit" class="icon-button primary" aria-label="Send" title="Send">
          <Icon name="send" />
        </button>
      </div>
    </form>
  );
}
