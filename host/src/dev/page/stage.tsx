import { useLayoutEffect, useRef } from "preact/hooks";
import type { PageState, ShownCall, ShownCommand, ShownMessage } from "../protocol/state.js";
import { Composer } from "./composer/composer.js";
import { Context } from "./composer/context.js";
import { Chip } from "./parts/chip.js";
import { runCommand } from "./parts/command.js";
import { Result } from "./parts/content.js";
import { StableList } from "./parts/stable-list.js";
import { ForModel, TextView, useRead } from "./parts/text-view.js";
import { ask } from "./socket.js";
import { Tabs } from "./tabs.js";
import { ViewCard } from "./view-card.js";
import { Welcome } from "./welcome.js";

const Message = ({ message }: { message: ShownMessage }) => (
  <article class="message" aria-label="Message" hidden={!message.isShown}>
    <span class="hint">{message.sender}</span>
    <p>
      {message.items.map((item, index) =>
        item.isText ? <span key={index}>{item.label}</span> : <Chip key={index} chip={item} />,
      )}
    </p>
    <ForModel handle={message.forModel} />
  </article>
);

function Call({ call: { title, status, error, result, isShown } }: { call: ShownCall }) {
  const { value } = useRead(() => result && ask(result, undefined), [result]);
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!card.current?.parentElement?.nextSibling) card.current?.scrollIntoView({ block: "nearest" });
  }, [value, error]);
  return (
    <article ref={card} class="card call" aria-label={`Result of ${title}`} hidden={!isShown}>
      <header>
        <code class="clip">{title}</code>
        {status !== "done" && <span class={status === "failed" ? "badge bad" : "badge"}>{status}</span>}
      </header>
      <div class="contents">
        {error !== undefined && <TextView text={error} />}
        {value && <Result result={value} />}
      </div>
    </article>
  );
}

/** Behind a fullscreen App, a message would otherwise be sent with nothing to show for it. */
const LastMessage = ({ message, chat }: { message: ShownMessage; chat: ShownCommand }) => (
  <button type="button" class="last-message" onClick={() => runCommand(chat)}>
    <strong>{message.sender}</strong>
    <span class="clip">{message.items.map(({ label }) => label).join(" ")}</span>
  </button>
);

export function Stage({ page }: { page: PageState }) {
  const { tabs, context, composer } = page;
  const [chat] = tabs;
  const items = page.timeline.filter((item) => item.kind !== "view" || !item.over);
  const shown = items.filter(({ isShown }) => isShown);
  const lastMessage = items.findLast((item) => item.kind === "message");
  const timeline = useRef<HTMLDivElement>(null);
  const keepFocus = () => document.activeElement === document.body && timeline.current?.focus();
  const newest = shown.at(-1);
  useLayoutEffect(() => {
    const cards = timeline.current?.querySelectorAll("article:not([hidden])") ?? [];
    [...cards].at(-1)?.scrollIntoView({ block: "nearest" });
  }, [newest?.id, newest?.kind === "view" && newest.height === undefined]);

  const cards = items.map((item) => {
    if (item.kind === "view") return <ViewCard key={item.id} view={item} onGone={keepFocus} />;
    return item.kind === "call" ? (
      <Call key={item.id} call={item} />
    ) : (
      <Message key={item.id} message={item} />
    );
  });
  return (
    <main class="stage" data-layout={page.layout}>
      <Tabs tabs={tabs} hidden={tabs.length < 2} />
      <div
        ref={timeline}
        class="timeline"
        tabIndex={-1}
        data-layout={chat?.current ? page.layout : "fullscreen"}
      >
        <StableList items={shown.length > 0 ? cards : [...cards, <Welcome key="welcome" page={page} />]} />
      </div>
      <footer>
        {chat && !chat.current && lastMessage && <LastMessage message={lastMessage} chat={chat} />}
        <div class="composer" hidden={!context && !composer}>
          {context && <Context context={context} />}
          {composer && <Composer key={composer.edit} composer={composer} />}
        </div>
      </footer>
    </main>
  );
}
