import { useLayoutEffect, useRef } from "preact/hooks";
import type { Catalogue, PageState, ShownCall, ShownMessage, TimelineItem } from "../protocol/state.js";
import { Composer } from "./chatgpt/composer.js";
import { Tabs } from "./chatgpt/tabs.js";
import { showView } from "./commands.js";
import { Chip, ForModel } from "./parts/chip.js";
import { isInSheet } from "./sheets.js";
import { frontView, isInThread } from "./store.js";
import { ViewCard } from "./view-card.js";
import { Welcome } from "./welcome.js";

const senders = { user: "You", app: "Sent by the App", onboarding: "Onboarding" };

const Message = ({ message, hidden }: { message: ShownMessage; hidden: boolean }) => (
  <article class="message" aria-label="Message" hidden={hidden}>
    <span class="hint">{senders[message.from]}</span>
    <p>
      {message.items.map((item) =>
        item.isText ? <span key={item.id}>{item.label}</span> : <Chip key={item.id} chip={item} />,
      )}
    </p>
    <ForModel json={message.forModel} />
  </article>
);

const Call = ({ call, hidden }: { call: ShownCall; hidden: boolean }) => (
  <article class="card call" aria-label={`Result of ${call.tool}`} hidden={hidden}>
    <header>
      <code class="clip">{call.tool}</code>
      {call.failed && <span class="badge bad">failed</span>}
    </header>
    <pre tabIndex={0}>{call.text}</pre>
  </article>
);

/** Behind a fullscreen App, a message would otherwise be sent with nothing to show for it. */
const LastMessage = ({ message }: { message: ShownMessage }) => (
  <button type="button" class="last-message" onClick={() => showView(undefined)}>
    <strong>{senders[message.from]}</strong>
    <span class="clip">{message.items.map(({ label }) => label).join(" ")}</span>
  </button>
);

export function Stage({ page, catalogue }: { page: PageState; catalogue: Catalogue }) {
  const { host } = page;
  const front = frontView(page);
  const items = page.timeline.filter((item) => !isInSheet(item));
  const conversation = items.filter(
    (item) => isInThread(page, item) && !(item.kind === "view" && item.displayMode === "fullscreen"),
  );
  const shown = new Set<TimelineItem>(front ? [front] : conversation);
  const lastMessage = conversation.findLast((item) => item.kind === "message");
  const timeline = useRef<HTMLDivElement>(null);
  const keepFocus = () => document.activeElement === document.body && timeline.current?.focus();
  useLayoutEffect(() => {
    const newest = [...(timeline.current?.querySelectorAll(":scope > :not([hidden])") ?? [])].at(-1);
    newest?.scrollIntoView({ block: "nearest" });
  }, [conversation.length, front?.id]);

  const layout = front
    ? "fullscreen"
    : host.family === "openwork" && host.surface.tile
      ? "tiles"
      : "conversation";
  return (
    <main class="stage" data-phone={host.family === "chatgpt" && host.isPhone}>
      {host.family === "chatgpt" && <Tabs page={page} catalogue={catalogue} />}
      <div ref={timeline} class="timeline" tabIndex={-1} data-layout={layout}>
        {items.map((item) => {
          const hidden = !shown.has(item);
          if (item.kind === "view")
            return <ViewCard key={item.id} view={item} host={host} hidden={hidden} onGone={keepFocus} />;
          if (item.kind === "call") return <Call key={item.id} call={item} hidden={hidden} />;
          return <Message key={item.id} message={item} hidden={hidden} />;
        })}
        {shown.size === 0 && <Welcome page={page} catalogue={catalogue} />}
      </div>
      {front && lastMessage && <LastMessage message={lastMessage} />}
      {host.family === "chatgpt" && (
        <Composer host={host} offersMentions={catalogue.offers.mentions === true} />
      )}
    </main>
  );
}
