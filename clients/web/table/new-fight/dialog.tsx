// The dialog that makes a fight, and with no table a table for it.

import { SchemaForm } from "../../schema-form/schema-form";
import type { TableView } from "frames";
import { Checkbox, Labelled, NameInput, quoting, takingDrops } from "../../ui/controls";
import { withText } from "../../ui/events";
import { Icon } from "../../ui/icons";
import { everyRender } from "../../ui/rendering";
import { counted } from "../../ui/wording";
import { logLoader } from "../logs";
import type { TableAdmin } from "../table-admin";
import type { Kind } from "./plan";
import { Plan } from "./plan";
import { example, preview } from "./preview";
import { sources } from "./sources";

export function openNewFight(admin: TableAdmin, table: TableView | null, kind: Kind = "sample") {
  const plan = new Plan(admin, table, kind);
  admin.open(table ? "New fight" : "New table", () => newFight(admin, plan));
}

function newFight(admin: TableAdmin, plan: Plan) {
  const { drawn, table } = plan;
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    // The options show their own faults, where the browser could not point into a closed fold.
    const own = (event.target as HTMLElement).querySelectorAll(".particulars input");
    if ([...own].every((input) => (input as HTMLInputElement).reportValidity())) {
      plan.send(!event.submitter?.hasAttribute("data-draft"));
    }
  };
  const waiting = { "aria-disabled": plan.busy || !drawn };
  const fault = plan.fault && (
    <p class="caution grave">
      <Icon name="warning" />
      <span>{quoting(plan.fault)}</span>
    </p>
  );
  return (
    <form
      class="setting new-fight"
      noValidate
      onSubmit={onSubmit}
      {...takingDrops((files) => plan.take(files))}
    >
      <div class="stack">{sources(plan)}</div>
      <div class="stack particulars">
        {particulars(plan, admin.redraw)}
        {!drawn && plan.kind === "files" && example(plan.ruleset)}
        {drawn && preview(plan.mapped(drawn.opening), plan.keepParty && plan.hasParty)}
        {drawn && warnings(drawn.warnings)}
      </div>
      {options(plan)}
      <div class="closing">
        <div role="alert">{fault}</div>
        <div class="inline">
          {!table && logLoader(admin, null)}
          {/* It comes first, so that Enter in a field never takes the table out of its fight. */}
          {table && (
            <button {...waiting} data-draft={true}>
              Save for later
            </button>
          )}
          <button class="primary" {...waiting}>
            {table ? "Start now" : "Set the table"}
          </button>
        </div>
      </div>
    </form>
  );
}

function particulars(plan: Plan, redraw: () => void) {
  const { drawn, table } = plan;
  const note = (change: Partial<Plan>) => {
    Object.assign(plan, change);
    redraw();
  };
  const name = <NameInput value={plan.tableName} onText={(tableName) => note({ tableName })} />;
  const title = (
    <NameInput
      value={plan.title ?? drawn?.opening.title ?? ""}
      onText={(title) => note({ title })}
    />
  );
  const keeping = plan.hasParty
    ? "As they are when this fight starts: sheets, wounds and lasting conditions."
    : "The table has no party in this game yet. If it has when this fight starts, they come along.";
  return (
    <>
      {(!table || drawn) && (
        <div class="inline">
          {!table && <Labelled label="Table">{name}</Labelled>}
          {drawn && <Labelled label="Fight">{title}</Labelled>}
        </div>
      )}
      {plan.kind === "nothing" && gridSize(plan, redraw)}
      {table && drawn && (
        <Checkbox
          label="Keep the party"
          help={keeping}
          checked={plan.keepParty}
          onChange={(keepParty) => note({ keepParty })}
        />
      )}
    </>
  );
}

function gridSize({ grid }: Plan, redraw: () => void) {
  const note = (change: Partial<Plan["grid"]>) => {
    Object.assign(grid, change);
    redraw();
  };
  const squares = (key: "width" | "height") => {
    const onInput = withText((text) => note({ [key]: text }));
    return <input type="number" required min={1} value={grid[key]} onInput={onInput} />;
  };
  return (
    <div class="inline grid-size">
      <Checkbox
        label="A grid map"
        help="Or add one later"
        checked={grid.wanted}
        onChange={(wanted) => note({ wanted })}
      />
      {grid.wanted && (
        <>
          <Labelled label="Columns">{squares("width")}</Labelled>
          <Labelled label="Rows">{squares("height")}</Labelled>
        </>
      )}
    </div>
  );
}

function warnings(said: string[]) {
  const items = said.map((warning) => <li>{quoting(warning)}</li>);
  return (
    items.length > 0 && (
      <details class="remarks" open>
        <summary>{`${counted(items.length, "thing")} to know`}</summary>
        <ul>{items}</ul>
      </details>
    )
  );
}

function options(plan: Plan) {
  const ref = (details: HTMLDetailsElement) => {
    if (details.querySelector(".fault")) details.open = true;
  };
  const whence = plan.model ? `As in ${plan.model.title}` : "Readings and house values";
  return (
    <details class="house-rules" hidden={!plan.drawn} ref={everyRender(ref)}>
      <summary>
        Rules options <small>{whence}</small>
      </summary>
      {plan.drawn && <SchemaForm form={plan.drawn.options} />}
    </details>
  );
}
