// No pattern here repeats a group of varying length, which would overflow the stack on a few megabytes.

export function isNonBlank(text: string): boolean {
  const first = text.charCodeAt(0);
  return (first > 32 && first < 127) || /\S/.test(text);
}

const uri =
  /^[a-z][a-z\d+.-]*:(?![?#]|$)(?:\/\/(?:[\w.~!$&-,;=:%-]*@)?\[[\w:.]+\])?[\w!$-/:;=?@~]*(?:#[\w!$-/:;=?@~]*)?$/i;

/** An RFC 3986 URI: it has a scheme, and spaces and non-ASCII characters are percent-encoded. */
export const isUri = (text: string): boolean =>
  uri.test(text) && !(text.includes("%") && /%(?![\da-f]{2})/i.test(text));

// Eight characters a step, and `\w` rather than ranges, are together over ten times faster in V8.
const base64 = /^(?:[\w+/][\w+/][\w+/][\w+/][\w+/][\w+/][\w+/][\w+/])*[\w+/]{0,7}={0,2}$/;

/** Padded, with the standard alphabet and no line breaks. */
export const isBase64 = (text: string): boolean =>
  text.length % 4 === 0 && base64.test(text) && !text.includes("_");

/** A POSIX, drive-letter or UNC path. */
export const isAbsolutePath = (text: string): boolean => /^(?:\/|[A-Za-z]:[/\\]|\\\\)/.test(text);

/** Compiles with the `u` flag, as JSON Schema asks. It is never run. */
export function isRegex(text: string): boolean {
  try {
    new RegExp(text, "u");
    return true;
  } catch {
    return false;
  }
}
