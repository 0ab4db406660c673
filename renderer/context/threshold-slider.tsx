import { Slider } from 'radix-ui';
import type { KeyboardEvent, ReactNode } from 'react';
import { formatThreshold, positionOf, STOPS } from '../../app/compaction/threshold-choice';

const LAST = STOPS.length - 1;
const NEAREST: Readonly<Record<string, (position: number) => number>> = {
  ArrowLeft: Math.floor,
  ArrowDown: Math.floor,
  ArrowRight: Math.ceil,
  ArrowUp: Math.ceil,
};

interface Props {
  readonly value: number | null;
  readonly onChange: (value: number | null) => void;
}

export function ThresholdSlider({ value, onChange }: Props): ReactNode {
  const position = positionOf(value);
  const moveTo = (stop: number): void => onChange(STOPS[stop] ?? null);
  // A whole step from between two stops would jump over the nearer one.
  function stepFromBetween(event: KeyboardEvent): void {
    const nearest = NEAREST[event.key];
    if (!nearest || Number.isInteger(position)) return;
    event.preventDefault();
    moveTo(nearest(position));
  }
  return (
    <div>
      <Slider.Root
        className="threshold-slider"
        max={LAST}
        value={[position]}
        onValueChange={([stop = 0]) => moveTo(stop)}
        onKeyDown={stepFromBetween}
      >
        <Slider.Track className="track">
          <Slider.Range className="range" />
        </Slider.Track>
        <Slider.Thumb className="thumb" aria-label="Compact at" aria-valuetext={formatThreshold(value)} />
      </Slider.Root>
      <div className="threshold-stops">
        {STOPS.map((stop) => (
          <button key={stop} type="button" tabIndex={-1} aria-pressed={stop === value} onClick={() => onChange(stop)}>
            {formatThreshold(stop)}
          </button>
        ))}
      </div>
    </div>
  );
}
