// Choosing where a new fight comes from.

import { clsx } from "clsx";
import type { ComponentChildren } from "preact";
import { FileChooser } from "../../ui/controls";
import { Icon, type IconName } from "../../ui/icons";
import type { Kind, Plan } from "./plan";

export const SOURCES: [Kind, icon: IconName, label: string, help: string][] = [
  ["sample", "sample", "A sample", "A party and its foes, ready to play."],
  ["files", "document", "A file", "An encounter that you have written or saved."],
  ["nothing", "nothing", "Nothing", "An empty map, to fill on the GM screen."],
];

export function sources(plan: Plan) {
  const kinds = SOURCES.map(([kind, mark, label]) =>
    radio("kind", plan.kind === kind, () => plan.choose({ kind }), [<Icon name={mark} />, label]),
  );
  return [
    choices("Start from", "abreast", kinds),
    plan.kind === "files" ? files(plan) : games(plan),
  ];
}

function games(plan: Plan) {
  const rulesets = plan.games.map(({ id, title }) =>
    radio("ruleset", plan.ruleset === id, () => plan.choose({ ruleset: id }), title),
  );
  const { samples = [] } = plan.games.find(({ id }) => id === plan.ruleset) ?? {};
  const fights = samples.map(({ name, title }) =>
    radio("sample", plan.sample === name, () => plan.choose({ sample: name }), title),
  );
  const several = plan.kind === "sample" && fights.length > 1;
  return [choices("Game", "", rulesets), several && choices("Sample", "", fights)];
}

function files(plan: Plan) {
  const { bundle } = plan;
  const chosen = bundle.files.map((file) => {
    const onClick = () => {
      bundle.remove(file);
      plan.choose();
    };
    return (
      <li class="inline">
        <Icon name="document" />
        <span class="row-name">{file.name}</span>
        <button class="bare" type="button" aria-label={`Remove ${file.name}`} onClick={onClick}>
          <Icon name="close" />
        </button>
      </li>
    );
  });
  return (
    <div key="files" class="stack">
      <FileChooser class="drop-zone" multiple onFiles={(files) => plan.take(files)}>
        <Icon name="upload" />
        <strong>Choose files, or drop them here</strong>
        <small>A .toml encounter, with any files that it names</small>
      </FileChooser>
      {chosen.length > 0 && <ul>{chosen}</ul>}
      <small role="status">{bundle.progress || (plan.busy && "Reading…")}</small>
    </div>
  );
}

function choices(legend: string, layout: string, radios: ComponentChildren) {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class={clsx("picks", layout)}>{radios}</div>
    </fieldset>
  );
}

function radio(name: string, checked: boolean, onChange: () => void, label: ComponentChildren) {
  return (
    <label>
      <input type="radio" name={name} checked={checked} onChange={onChange} />
      {label}
    </label>
  );
}
