/** What `suit-tutor site` writes at the top of the service worker. */
declare const EDITION: { folder: string; files: string[]; sizes: Record<string, number> };
