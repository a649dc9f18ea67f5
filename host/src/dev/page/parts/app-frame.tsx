import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { usualHeight } from "../../protocol/frame.js";
import type { ShownView } from "../../protocol/state.js";
import { adoptFrame, frameUrl } from "../relay.js";
import { tell } from "../socket.js";
import { CommandButton } from "./command.js";
import { Findings } from "./findings.js";

const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

export const timeOf = (time: number): string => clock.format(time);

function Frame({ view, replace, onEscape }: { view: ShownView; replace: () => void; onEscape?: () => void }) {
  const { frame, title, displayMode, height = usualHeight, resize } = view;
  const element = useRef<HTMLIFrameElement>(null);
  useLayoutEffect(() => {
    const inside = element.current?.contentWindow;
    return inside ? adoptFrame(inside, { key: frame.key, replace, onEscape }) : undefined;
  }, []);
  useLayoutEffect(() => {
    if (!resize || !element.current) return undefined;
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      // A hidden frame has no size.
      if (width > 0) tell(resize, { width: Math.round(width), height: Math.round(height) });
    });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [resize, displayMode]);
  return (
    <iframe
      ref={element}
      title={title}
      sandbox={frame.sandbox}
      src={frameUrl(frame)}
      style={{ height: displayMode === "inline" ? `${height}px` : "" }}
    />
  );
}

/** An App in its sandbox. Moving this in the document would reload the App, so hide it instead. */
export function AppFrame({ view, onEscape }: { view: ShownView; onEscape?: () => void }) {
  const { generation, lastLink, oldResult } = view;
  const [reloads, setReloads] = useState(0);
  return (
    <div class="app-frame">
      <div class="viewport">
        <Frame
          key={`${generation} ${reloads}`}
          view={view}
          replace={() => setReloads(reloads + 1)}
          onEscape={onEscape}
        />
      </div>
      <div>
        <Findings view={view} />
        {oldResult && (
          <p class="strip" role="status">
            <span class="spacer">
              The App has started with the result of its launch at {timeOf(oldResult.time)}, which may be out
              of date.
            </span>
            {oldResult.rerun && <CommandButton command={oldResult.rerun} />}
          </p>
        )}
        {lastLink && (
          <p class="strip" role="status">
            <span class="clip">
              The host would open{" "}
              {/^https?:/i.test(lastLink) ? (
                <a href={lastLink} target="_blank" rel="noreferrer">
                  {lastLink}
                </a>
              ) : (
                lastLink
              )}
            </span>
          </p>
        )}
      </div>
    </div>
  );
}
