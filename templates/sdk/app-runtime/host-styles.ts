import type { StandardClient } from "./standard-client.js";

/**
 * Keeps the page in the host's theme, style variables and fonts. The root element gets the variables,
 * `color-scheme` and `data-theme`. Returns the function that takes them off again.
 */
export function applyHostStyles({ hostContext }: Pick<StandardClient, "hostContext">): () => void {
  const root = document.documentElement;
  const fonts = document.head.appendChild(document.createElement("style"));
  let applied: string[] = [];

  function setProperties(properties: Record<string, string | undefined>) {
    for (const name of applied) root.style.removeProperty(name);
    const given = Object.entries(properties).filter(([, value]) => value);
    for (const [name, value = ""] of given) root.style.setProperty(name, value);
    applied = given.map(([name]) => name);
  }

  const stop = hostContext.subscribe(({ theme, styles }) => {
    setProperties({ ...styles?.variables, "color-scheme": theme });
    if (theme) root.dataset.theme = theme;
    // Setting the same rules again would load the fonts again.
    const rules = styles?.css?.fonts ?? "";
    if (fonts.textContent !== rules) fonts.textContent = rules;
  });

  return () => {
    stop();
    setProperties({});
    delete root.dataset.theme;
    fonts.remove();
  };
}
