// Starts the page: takes the link, connects, and redraws whenever anything changes.

/** @import { Page } from "./parts/page.js" */
/** @import { Tab } from "./parts/tabs.js" */
import { Bell } from "./bell.js";
import { Desk } from "./desk.js";
import { render } from "./dom.js";
import { ignoreDoubleTaps } from "./double-taps.js";
import { acceptDrops } from "./editors/files.js";
import { keeping } from "./keeping.js";
import { rememberSeat, rememberVantage, takeToken, takeVantage } from "./link.js";
import { Modal } from "./modal.js";
import { calling, calls } from "./offering.js";
import { doorstep } from "./parts/doorstep.js";
import { wholePage } from "./parts/page.js";
import { whispersTo } from "./parts/talk.js";
import { Past } from "./past.js";
import { redrawing } from "./redrawing.js";
import { Seat } from "./seat.js";
import { shortcut } from "./shortcuts.js";
import { restoreTheme } from "./theme.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const vantage = takeVantage();
const token = takeToken();

restoreTheme();
ignoreDoubleTaps();
// A link pasted into an open tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
if (token) sitDown(token);
else render(root, doorstep("unlinked"));

/** @param {string} token */
function sitDown(token) {
  const redraw = redrawing(draw);
  const seat = new Seat(token, redraw, vantage);
  const bell = new Bell(redraw);
  const past = new Past(seat, redraw);
  const screen = { tab: /** @type {Tab} */ ("play") };
  let desk = new Desk(seat, redraw);
  /** @type {Modal<Page>} */
  const modal = new Modal(redraw);
  const keep = keeping();
  let keepForFight = keeping();
  let encounter = "";
  /** @type {Page | null} */
  let page = null;

  function draw() {
    if (seat.cursor && seat.cursor.encounter !== encounter) {
      encounter = seat.cursor.encounter;
      desk = new Desk(seat, redraw);
      keepForFight = keeping();
    }
    const { table, view: live, connection, vantage } = seat;
    const guise = table?.seats.find(({ name }) => name === vantage.seat);
    const you = guise ? { seat: guise.name, role: guise.role } : seat.you;
    // An earlier fight can be read, but only the live one and drafts take commands.
    const over = !!vantage.encounter && vantage.encounter !== table?.live && !seat.encounter?.draft;
    if (you && table && live && connection.status !== "refused") {
      const { view, lines } = past.recalled ?? { view: live, lines: seat.lines };
      page = {
        you,
        table,
        live,
        view,
        lines,
        readOnly: past.at !== null || !!guise || over,
        seat,
        past,
        desk,
        bell,
        modal,
        screen,
        keep,
        keepForFight,
        redraw,
      };
      if (!guise) bell.heed([...calls(page), ...whispersTo(page).map(String)]);
      document.title = `${calling(page) ? "● Your move · " : ""}${seat.encounter?.title ?? live.title} · Fightlog`;
    } else {
      page = null;
      document.title = "Fightlog";
    }
    render(root, page ? wholePage(page) : doorstep(connection.status, seat));
  }

  addEventListener("keydown", (event) => page && shortcut(page, event));
  acceptDrops(() => page);
  seat.listen("seated", () => {
    rememberSeat(token);
    rememberVantage(seat.vantage);
  });
  seat.listen("nudged", () => bell.ring("nudge"));
  seat.connection.keepOpen();
  draw();
}
