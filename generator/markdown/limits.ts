export const maxDocumentBytes = 16 * 1024 * 1024;

// remark's time grows with the square of each of these.

/** Lists and block quotes inside each other. */
export const maxNesting = 32;

/** Characters in one paragraph, quote or outermost list item, its code fences aside. */
export const maxBlockLength = 65_536;

/** The characters that can open or close inline markup, in one paragraph or table row. */
export const maxMarks = 1_000;
