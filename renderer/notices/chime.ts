/** Two rising notes: each one's pitch in hertz, and its start in seconds. */
const NOTES = [
  [660, 0],
  [880, 0.12],
] as const;
const NOTE_SECONDS = 0.35;
const VOLUME = 0.12;

/** Each chime has its own context, so that the audio device is not held between them. */
export function chime(): void {
  const audio = new AudioContext();
  for (const [frequency, start] of NOTES) {
    const note = new OscillatorNode(audio, { frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(VOLUME / 100, start + NOTE_SECONDS);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(start + NOTE_SECONDS);
  }
  // By the clock: a page that may not play yet never reaches the notes' end, and would sound them all at the next click.
  setTimeout(() => void audio.close(), 1000);
}
