import type { VNode } from "preact";

interface Props {
  bars: { label: string; value: number; caption: string }[];
}

export function BarChart({ bars }: Props): VNode {
  const largest = Math.max(...bars.map(({ value }) => value)) || 1;
  return (
    <dl class="bars">
      {bars.map(({ label, value, caption }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <svg aria-hidden="true">
              <rect width={`${(100 * value / largest).toFixed(1)}%`} height="100%" />
            </svg>
            {caption}
          </dd>
        </div>
      ))}
    </dl>
  );
}
