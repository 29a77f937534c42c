// The chosen creature, as the ruleset in play has it.

import { clsx } from "clsx";
import type { Card, Section } from "frames";
import type { Page } from "../../app/session";
import { withText } from "../../ui/events";
import { focusOn } from "../../ui/focus";
import { Icon } from "../../ui/icons";
import { lengthLimit } from "../../ui/length-limit";
import { warnings } from "../files/notices";
import type { BestiarySearch } from "./search-state";

export function preview(page: Page, browsing: BestiarySearch) {
  const { chosen, adopted } = browsing;
  const back = () => {
    browsing.previewing = false;
    page.redraw(() => focusOn(".glance[aria-current=true]"));
  };
  const rename = (name: string) => {
    browsing.name = name;
    page.redraw();
  };
  return (
    <section class="preview" aria-label="Preview" tabIndex={0}>
      {chosen && (
        <>
          <div class="preview-head">
            <button class="bare back" type="button" aria-label="Back to the list" onClick={back}>
              <Icon name="back" />
            </button>
            <input
              aria-label="Name in this fight"
              title="Its name in this fight"
              autocomplete="off"
              ref={lengthLimit(120)}
              placeholder={chosen.name}
              value={browsing.name}
              onInput={withText(rename)}
            />
          </div>
          {adopted && (
            <>
              {gauges(adopted.card)}
              {warnings(adopted.warning ? [adopted.warning] : [])}
              {adopted.card.sections.map(section)}
            </>
          )}
          {chosen.library === "table" && unshelving(page, browsing)}
        </>
      )}
    </section>
  );
}

function gauges({ meters, size }: Card) {
  const figure = (label: string, value: unknown) => (
    <li>
      <b>{String(value)}</b> <small>{label}</small>
    </li>
  );
  return (
    <ul class="figures-row">
      {meters.map(({ label, value }) => Boolean(value) && figure(label, value))}
      {size > 1 && figure("squares", `${size}×${size}`)}
    </ul>
  );
}

function section({ title, rows }: Section) {
  const row = ({ label, text }: Section["rows"][number]) => (
    <div>
      <dt>{label}</dt>
      <dd>{text}</dd>
    </div>
  );
  return (
    <>
      {title && <h3>{title}</h3>}
      <dl>{rows.map(row)}</dl>
    </>
  );
}

/** It takes two taps, because no undo reaches the library. */
function unshelving(page: Page, browsing: BestiarySearch) {
  const sure = browsing.unshelving;
  const onClick = () => {
    browsing.unshelving = !sure;
    if (sure) browsing.unshelve(page);
    page.redraw();
  };
  const label = sure ? "Yes, remove it for good" : "Remove from my library";
  return (
    <button class={clsx("unshelve", sure && "danger")} type="button" onClick={onClick}>
      {label}
    </button>
  );
}
