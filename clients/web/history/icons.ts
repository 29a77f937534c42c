// The icons of looking back.

import { glyph } from "../ui/icons";

const PATHS = {
  bookmark: "M6 3h12v18l-6-5-6 5z",
  chart: "M4 4v16h16M8 8h4v4h4v4h4",
  compare: "M8 4L4 8l4 4M4 8h13m-1 4l4 4-4 4m4-4H7",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 3v12m-5-5l5 5 5-5M4 20h16",
  find: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM20 20l-4.8-4.8",
  fork: "M6 3v18m0-6c0-6 12-2 12-10m-3 2l3-3 3 3",
  history: "M4 4v5h5M4 9a8.5 8.5 0 11-.5 4M12 8v5l3 2",
  link: "M10 14l4-4m-3-3l2-2a4.2 4.2 0 016 6l-2 2m-4 4l-2 2a4.2 4.2 0 01-6-6l2-2",
  show: "M3 4h18v12H3zm5 17l4-5 4 5",
  tick: "M4 12l5 6L20 6",
};

export function sign(name: keyof typeof PATHS) {
  return glyph(PATHS[name]);
}
