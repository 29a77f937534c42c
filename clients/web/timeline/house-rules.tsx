import type { View } from "frames";

/** Their names, which open into their rules. */
export function HouseRules({ view: { house_rules } }: { view: View }) {
  if (house_rules.length === 0) return null;
  return (
    <details class="house-rules">
      <summary>House rules: {house_rules.map(({ label }) => label).join(", ")}</summary>
      <dl tabIndex={0}>
        {house_rules.map(({ label, text }) => (
          <div>
            <dt>{label}</dt> <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
