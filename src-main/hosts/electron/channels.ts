export const CALL_CHANNEL = 'evenhand:call';
export const EVENT_CHANNEL = 'evenhand:event';
