export const AXIS = { tick: { fill: 'var(--muted)', fontSize: 11 }, tickLine: false, axisLine: false } as const;
export const GRID = { stroke: 'var(--line)', vertical: false } as const;
export const TOOLTIP = {
  isAnimationActive: false,
  separator: ': ',
  contentStyle: { background: 'var(--raised)', border: '1px solid var(--line)', borderRadius: 6, fontSize: 12 },
  itemStyle: { padding: 0 },
} as const;
