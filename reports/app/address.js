// Links are a stored format: `#/v1/SCREEN?FIELD=VALUE&...`. What a v1 link means never changes.

/** @typedef {Record<string, string>} Fields */
/** @typedef {{screen: string, fields: Fields}} Place */

const VERSION = "v1";

/**
 * @param {string} screen
 * @param {Fields} fields
 */
export function addressOf(screen, fields = {}) {
  const given = Object.entries(fields).filter(([, value]) => value.trim());
  const query = new URLSearchParams(given).toString().replaceAll("%2C", ",").replaceAll("%3A", ":");
  // Mail and chat programs leave a closing dash or stop out of a link.
  const guarded = query.replace(/[-.,:*_]$/, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `#/${VERSION}/${screen}${guarded && "?"}${guarded}`;
}

/**
 * Null if this version cannot read it.
 * @param {string} address
 * @returns {Place | null}
 */
export function placeOf(address) {
  const [, version, screen, query] = address.match(/^#\/(v\d+)\/([a-z-]+)(?:\?(.*))?$/) ?? [];
  if (version !== VERSION) return null;
  return { screen, fields: Object.fromEntries(new URLSearchParams(query)) };
}
