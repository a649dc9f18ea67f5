/** The outline of each icon that the page has, in a box of 24 units. */
export const icons = {
  app: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  arrow: "M5 12h14M13 6l6 6-6 6",
  chat: "M4 5h16v11h-9l-5 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  collapse: "M20 10h-6V4M4 14h6v6M14 10l6-6M10 14l-6 6",
  corner: "M3 5h18v14H3zM12 11h6v5h-6z",
  expand: "M14 4h6v6M10 20H4v-6M20 4l-6 6M4 20l6-6",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  image: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 4",
  log: "M3 5h18v14H3zM15 5v14",
  moon: "M20 14A8.2 8.2 0 1110 4a6.8 6.8 0 0010 10z",
  play: "M8 5l11 7-11 7z",
  plus: "M12 5v14M5 12h14",
  reload: "M20 12a8 8 0 11-2.5-5.8L20 9M20 4v5h-5",
  power: "M12 3v8M7 6.5a8 8 0 1010 0",
  send: "M12 19V5M6 11l6-6 6 6",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 4.5h4v5h-4zM7 14.5h4v5H7z",
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M19 19l-1.5-1.5M5 19l1.5-1.5M19 5l-1.5 1.5",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
};

export type IconName = keyof typeof icons;
