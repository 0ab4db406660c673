import { startOpenCodeAs } from './opencode';

export const startKilo = startOpenCodeAs('kilo', { experimental: { openTelemetry: false } }, (url) => ({
  KILO_TELEMETRY_LEVEL: 'off',
  KILO_API_URL: url,
  EVENT_SERVICE_URL: url,
  KILO_EVENT_SERVICE_URL: url,
}));
