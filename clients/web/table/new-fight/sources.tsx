// Choosing where a new fight comes from.

import { clsx } from "clsx";
import { FileChooser } from "../../ui/controls";
import { Icon, type IconName } from "../../ui/icons";
import { rulesets } from "../rulesets";
import type { Kind, Plan } from "./plan";

const SOURCES = [
  { id: "sample", icon: "sample", title: "A sample" },
  { id: "files", icon: "document", title: "A file" },
  { id: "nothing", icon: "nothing", title: "Nothing" },
] as const;

export function Sources({ plan }: { plan: Plan }) {
  const { kind, ruleset, sample } = plan;
  const samples = plan.samples.map(({ name, title }) => ({ id: name, title }));
  return (
    <div class="stack">
      <Radios
        legend="Start from"
        abreast
        options={SOURCES}
        value={kind}
        onChange={(kind: Kind) => plan.choose({ kind })}
      />
      {kind === "files" ? (
        <Files plan={plan} />
      ) : (
        <Radios
          legend="Game"
          options={rulesets.value}
          value={ruleset}
          onChange={(ruleset) => plan.choose({ ruleset })}
        />
      )}
      {kind === "sample" && samples.length > 1 && (
        <Radios
          legend="Sample"
          options={samples}
          value={sample}
          onChange={(sample) => plan.choose({ sample })}
        />
      )}
    </div>
  );
}

function Files({ plan }: { plan: Plan }) {
  const { bundle } = plan;
  const remove = (file: File) => {
    bundle.remove(file);
    plan.choose();
  };
  return (
    <div class="stack">
      <FileChooser class="drop-zone" multiple onFiles={(files) => plan.take(files)}>
        <Icon name="upload" />
        <strong>Choose files, or drop them here</strong>
        <small>A .toml encounter, with any files that it names</small>
      </FileChooser>
      {bundle.files.length > 0 && (
        <ul>
          {bundle.files.map((file) => (
            <li class="inline">
              <Icon name="document" />
              <span class="row-name">{file.name}</span>
              <button
                class="bare"
                type="button"
                aria-label={`Remove ${file.name}`}
                onClick={() => remove(file)}
              >
                <Icon name="close" />
              </button>
            </li>
          ))}
        </ul>
      )}
      <small role="status">{bundle.progress || (plan.busy && "Reading…")}</small>
    </div>
  );
}

interface RadiosProps<Id> {
  legend: string;
  abreast?: boolean;
  options: readonly { id: Id; title: string; icon?: IconName }[];
  value: Id;
  onChange: (id: Id) => void;
}

function Radios<Id>({ legend, abreast, options, value, onChange }: RadiosProps<Id>) {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class={clsx("picks", { abreast })}>
        {options.map(({ id, title, icon }) => (
          <label class="option">
            <input
              type="radio"
              name={legend}
              checked={id === value}
              onChange={() => onChange(id)}
            />
            {icon && <Icon name={icon} />}
            {title}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
