/** What is no number stays text, so that the host refuses it and says why. */
export const numberIn = (text: string): number | string =>
  text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
