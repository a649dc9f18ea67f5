import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ShownView } from "../../protocol/state.js";
import { adoptFrame } from "../frames.js";
import { Icon } from "./icon.js";

const patienceMs = 3000;
const usualHeight = 320;
const silence = "This App has not finished ui/initialize, so it has no input yet. Does it call connect()?";

function useSilence({ state }: ShownView): boolean {
  const [isSilent, setSilent] = useState(false);
  useEffect(() => {
    setSilent(false);
    if (state !== "waiting") return undefined;
    const timer = setTimeout(() => setSilent(true), patienceMs);
    return () => clearTimeout(timer);
  }, [state]);
  return isSilent;
}

/** An App in its sandbox. Moving this in the document would reload the App, so hide it instead. */
export function AppFrame({ view }: { view: ShownView }) {
  const { address, sandbox, title, displayMode, height = usualHeight, lastLink } = view;
  const frame = useRef<HTMLIFrameElement>(null);
  const [generation, setGeneration] = useState(0);
  useLayoutEffect(() => {
    const inside = frame.current?.contentWindow;
    return inside ? adoptFrame(inside, address, () => setGeneration(generation + 1)) : undefined;
  }, [address, generation]);
  const isSilent = useSilence(view);
  const problem = view.problem ?? (isSilent ? silence : undefined);
  return (
    <div class="app-frame">
      <iframe
        key={generation}
        ref={frame}
        title={title}
        sandbox={sandbox}
        src={address}
        style={{ height: displayMode === "fullscreen" ? "" : `${height}px` }}
      />
      {problem && (
        <p class="strip problem" role="status">
          <Icon name="warning" />
          <span>{problem}</span>
        </p>
      )}
      {lastLink && (
        <p class="strip" role="status">
          <span class="clip">
            The host would open{" "}
            <a href={lastLink} target="_blank" rel="noreferrer">
              {lastLink}
            </a>
          </span>
        </p>
      )}
    </div>
  );
}
