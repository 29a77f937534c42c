// The GM's bestiary: find a creature, look it over, and add it to the fight.

import { clsx } from "clsx";
import type { Glance } from "frames";
import type { Page } from "../../app/session";
import { legacy } from "../../app/session";
import { withText } from "../../ui/events";
import { focusOn } from "../../ui/focus";
import { Icon } from "../../ui/icons";
import { lengthLimit } from "../../ui/length-limit";
import { attacksInBrief } from "./attack-summary";
import { preview } from "./preview";
import { BestiarySearch, MOST_AT_ONCE } from "./search-state";

const OWNERS = { table: " Yours", host: " Host's" };

export function openBestiary(page: Page) {
  const browsing = new BestiarySearch();
  page.dialogs.open({
    title: "Bestiary",
    wide: true,
    body: legacy((now) => bestiary(now, browsing)),
  });
  browsing.search(page);
  // On a phone, the keyboard would cover the list.
  page.redraw(() => matchMedia("(pointer: fine)").matches && focusOn(".bestiary [type=search]"));
}

function bestiary(page: Page, browsing: BestiarySearch) {
  const onSubmit = (event: Event) => {
    event.preventDefault();
    browsing.add(page);
  };
  return (
    <form class={clsx("bestiary", browsing.previewing && "previewing")} onSubmit={onSubmit}>
      <div class="shelves">
        {searchBox(page, browsing)}
        {list(page, browsing)}
      </div>
      {preview(page, browsing)}
      {orders(page, browsing)}
    </form>
  );
}

function searchBox(page: Page, browsing: BestiarySearch) {
  const type = (text: string) => {
    browsing.text = text;
    browsing.search(page);
    page.redraw();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const { found, chosen } = browsing;
    const next = step && chosen && found[found.indexOf(chosen) + step];
    if (!next) return;
    event.preventDefault();
    browsing.choose(page, next);
    const current = ".glance[aria-current=true]";
    page.redraw(() => document.querySelector(current)?.scrollIntoView({ block: "nearest" }));
  };
  return (
    <input
      type="search"
      aria-label="Search the bestiary"
      placeholder="Search by name"
      autocomplete="off"
      ref={lengthLimit(120)}
      value={browsing.text}
      onInput={withText(type)}
      onKeyDown={onKeyDown}
    />
  );
}

function list(page: Page, browsing: BestiarySearch) {
  const { found, total } = browsing;
  if (total === 0)
    return (
      <p class="empty" role="status">
        No creature has that name.
      </p>
    );
  const left = (total ?? 0) - found.length;
  const more = (
    <button
      class="more"
      type="button"
      onClick={() => browsing.showMore(page)}
    >{`Show more (${left.toLocaleString("en")} left)`}</button>
  );
  return (
    <ul key={found[0]?.name} aria-label="Creatures">
      {found.map((glance) => row(page, browsing, glance))}
      {left > 0 && <li key="">{more}</li>}
    </ul>
  );
}

function row(page: Page, browsing: BestiarySearch, glance: Glance) {
  const onClick = () => {
    browsing.previewing = true;
    browsing.choose(page, glance);
    page.redraw(() => document.activeElement?.checkVisibility() || focusOn(".bestiary .preview"));
  };
  return (
    <li key={`${glance.library}/${glance.name}`}>
      <button
        class="glance"
        type="button"
        aria-current={glance === browsing.chosen}
        onClick={onClick}
      >
        <strong>
          {glance.name}
          {glance.library && <span class="shelved">{OWNERS[glance.library]}</span>}
        </strong>
        <span>
          <small> HP </small>
          {glance.hp}
        </span>
        <span>
          <small> AC </small>
          {glance.ac}
        </span>
        <small class="attacks"> {attacksInBrief(glance)}</small>
      </button>
    </li>
  );
}

function orders(page: Page, browsing: BestiarySearch) {
  const { count, side, hidden, chosen } = browsing;
  const set = (changes: Partial<BestiarySearch>) => {
    Object.assign(browsing, changes);
    page.redraw();
  };
  const step = (label: string, by: number) => {
    const next = Math.min(MOST_AT_ONCE, Math.max(1, Math.round(Number(count)) + by));
    const onClick = () => set({ count: String(next) });
    const sign = <Icon name={by > 0 ? "plus" : "minus"} />;
    return (
      <button type="button" aria-label={label} onClick={onClick}>
        {sign}
      </button>
    );
  };
  return (
    <div class="editor-foot">
      <p class="news" role="status">
        {browsing.news}
      </p>
      <div class="counter">
        {step("Fewer", -1)}
        <input
          type="number"
          inputmode="numeric"
          aria-label="How many"
          required
          min={1}
          max={MOST_AT_ONCE}
          value={count}
          onInput={withText((typed) => set({ count: typed }))}
        />
        {step("More", 1)}
      </div>
      <select
        aria-label="Side"
        value={side}
        onInput={withText((picked) => set({ side: picked === "party" ? "party" : "foes" }))}
      >
        <option value="foes">Foes</option>
        <option value="party">Party</option>
      </select>
      <label>
        <input type="checkbox" checked={hidden} onChange={() => set({ hidden: !hidden })} />
        Hidden
      </label>
      <button class="primary" aria-disabled={!chosen}>
        <span>
          Add {Number(count) > 1 && `${count} × `}
          {browsing.name || chosen?.name}
        </span>
      </button>
    </div>
  );
}
