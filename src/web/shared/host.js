// Messages to and from the page that frames this one. Only a listed origin is heard or told anything.

const listed =
  document.querySelector("meta[name=dotbox-origins]")?.getAttribute("content")?.split(" ") ?? [];
const origins = [...listed.filter(Boolean), location.origin];

/** @type {Map<string, string>} */
let avatars = new Map();

/**
 * @param {string} type
 * @param {object} [fields]
 * @returns {void}
 */
export function tellHost(type, fields = {}) {
  if (parent === window) return;
  // Where the browser does not say who the parent is, it delivers only the copy that names it.
  const known = location.ancestorOrigins?.[0];
  for (const origin of new Set(origins)) {
    if (!known || known === "null" || known === origin)
      parent.postMessage({ source: "dotbox", type, ...fields }, origin);
  }
}

/**
 * @param {string} type
 * @param {(message: Record<string, unknown>) => void} handle
 * @returns {void}
 */
export function hearHost(type, handle) {
  addEventListener("message", ({ source, origin, data }) => {
    if (parent !== window && source === parent && origins.includes(origin) && data?.type === type)
      handle(data);
  });
}

/** @type {(address: unknown) => address is string} */
export const isOnListedOrigin = (address) =>
  typeof address === "string" && origins.some((origin) => address.startsWith(`${origin}/`));

/** @type {(playerId: string | null) => string | undefined} */
export const avatarOf = (playerId) => (playerId === null ? undefined : avatars.get(playerId));

/**
 * Tells the host that the page listens, and from then on how tall it is.
 * @param {() => void} onAvatars
 * @returns {void}
 */
export function greetHost(onAvatars) {
  hearHost("avatars", ({ urls }) => {
    /** @type {(entry: [string, unknown]) => entry is [string, string]} */
    const isListed = (entry) => isOnListedOrigin(entry[1]);
    avatars = new Map([...avatars, ...Object.entries(urls ?? {}).filter(isListed)]);
    onAvatars();
  });
  tellHost("ready");
  new ResizeObserver(() => {
    const isLoading = !document.querySelector("main > :is(div, form, #explanation):not([hidden])");
    if (!isLoading)
      tellHost("height", { pixels: Math.ceil(document.body.getBoundingClientRect().height) });
  }).observe(document.body);
}
