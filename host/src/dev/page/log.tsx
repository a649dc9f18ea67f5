import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LogLine } from "../protocol/messages.js";
import type { Actions, PageState } from "../protocol/state.js";
import { timeOf } from "./parts/app-frame.js";
import { TextView, useRead } from "./parts/text-view.js";
import { act, ask } from "./socket.js";
import { lines } from "./store.js";

/** The log follows new lines while it is scrolled to within this many pixels of its end. */
const nearEnd = 40;

/** Whether its summary fits beside its title. */
const isBrief = ({ level, title, summary }: LogLine): boolean =>
  summary === "" || (level === "info" && title.length + summary.length < 28);

/** The log is one stop for Tab, and these keys move within it. */
function moveFocus(event: KeyboardEvent): void {
  const line =
    event.target instanceof Element && event.target.matches("summary") && event.target.parentElement;
  if (!line) return;
  const targets: Record<string, Element | null | undefined> = {
    ArrowUp: line.previousElementSibling,
    ArrowDown: line.nextElementSibling,
    Home: line.parentElement?.firstElementChild,
    End: line.parentElement?.lastElementChild,
  };
  if (!Object.hasOwn(targets, event.key)) return;
  event.preventDefault();
  targets[event.key]?.querySelector("summary")?.focus();
}

interface LineProps {
  line: LogLine & { count?: number };
  readDetail: Actions["readDetail"];
}

function Detail({ line: { id, detail, isCut }, readDetail }: LineProps) {
  const { value, error } = useRead(() => (isCut ? ask(readDetail, { line: id }) : undefined), [id]);
  const text = isCut ? value : detail;
  if (text !== undefined) return <TextView text={text} />;
  return <p class="hint">{isCut ? (error ?? "Reading…") : "Nothing more was sent."}</p>;
}

function Line({ line, readDetail, isTabStop }: LineProps & { isTabStop: boolean }) {
  const [isOpen, setOpen] = useState(false);
  return useMemo(
    () => (
      <details class="line" data-level={line.level} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary tabIndex={isTabStop ? 0 : -1}>
          <span class="tag">{line.tag}</span>
          <span class="title clip">
            {line.title} {isBrief(line) && <span class="brief">{line.summary}</span>}
            {(line.count ?? 1) > 1 && <span class="badge">{line.count} times</span>}
          </span>
          <time>{timeOf(line.time)}</time>
          {!isBrief(line) && <span class="gist">{line.summary}</span>}
        </summary>
        {isOpen && <Detail line={line} readDetail={readDetail} />}
      </details>
    ),
    [line, isOpen, isTabStop],
  );
}

export function Log({ problems, actions }: Pick<PageState, "problems" | "actions">) {
  const [query, setQuery] = useState("");
  const [onlyProblems, setOnlyProblems] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const sought = query.toLowerCase();
  const shown = (onlyProblems ? problems : lines.value).filter(
    ({ tag, title, summary, detail }) =>
      !sought || [tag, title, summary, detail].some((text) => text?.toLowerCase().includes(sought)),
  );
  const height = useRef(0);

  function follow(): void {
    height.current = list.current?.clientHeight ?? 0;
    if (follows.current) list.current?.scrollTo(0, list.current.scrollHeight);
  }
  useLayoutEffect(follow, [shown.at(-1), shown.length]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);

  function clear(): void {
    lines.value = [];
    follows.current = true;
    act(actions.clearLog, undefined);
  }

  return (
    <aside class="log" aria-label="Log">
      <header>
        <input
          type="search"
          aria-label="Filter the log"
          placeholder="Filter the log"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <button
          type="button"
          class="button"
          aria-pressed={onlyProblems}
          onClick={() => setOnlyProblems(!onlyProblems)}
        >
          Problems <span class={problems.length > 0 ? "badge bad" : "badge"}>{problems.length}</span>
        </button>
        <button type="button" class="button" onClick={clear}>
          Clear
        </button>
      </header>
      <div
        ref={list}
        class="lines"
        // A line that the user opens must not scroll away.
        onClick={() => (follows.current = false)}
        onKeyDown={moveFocus}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          // A resize scrolls too, but that is not the user looking back.
          if (clientHeight === height.current)
            follows.current = scrollHeight - scrollTop - clientHeight < nearEnd;
        }}
      >
        {shown.map((line) => (
          <Line key={line.id} line={line} readDetail={actions.readDetail} isTabStop={line === shown.at(-1)} />
        ))}
        {shown.length === 0 && <p class="hint">Nothing to show.</p>}
      </div>
    </aside>
  );
}
