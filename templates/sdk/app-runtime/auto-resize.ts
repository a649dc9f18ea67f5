import type { McpUiSizeChangedParams } from "../app-standard/types/index.js";

/** Calls `onSize` with the page's size, and again whenever it changes. Returns the function that stops it. */
export function watchPageSize(onSize: (size: McpUiSizeChangedParams) => void): () => void {
  const root = document.documentElement;
  let last = "";
  let frame = 0;

  function measure() {
    // A page that fills its frame would otherwise measure as the frame, and never shrink or grow.
    const given = root.style.height;
    root.style.height = "max-content";
    const height = Math.ceil(root.getBoundingClientRect().height);
    root.style.height = given;
    const width = window.innerWidth;
    if (last !== (last = `${width} ${height}`)) onSize({ width, height });
  }

  const observer = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(measure);
  });
  observer.observe(root);
  if (document.body) observer.observe(document.body);
  return () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
  };
}
