import { useLayoutEffect, useRef } from "preact/hooks";
import type { ShownCommand } from "../protocol/state.js";
import { Row } from "./parts/command.js";

export function Tabs({ tabs, hidden }: { tabs: readonly ShownCommand[]; hidden: boolean }) {
  const strip = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    strip.current
      ?.querySelector("[aria-current=true]")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [tabs.find(({ current }) => current)?.run, tabs.length]);
  return (
    <nav ref={strip} class="tabs" aria-label="Tabs" hidden={hidden}>
      {tabs.map((tab) => (
        <Row key={tab.run} command={tab} />
      ))}
    </nav>
  );
}
