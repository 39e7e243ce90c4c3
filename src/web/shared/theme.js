// The look: light or dark, the colours that the address asks for, and text that can be read on each colour.

export const LOOK_PARAMETERS = ["theme", "background", "color1", "color2"];
const FILLS = ["paper", "accent", "seat-1", "seat-2", "good", "bad"];
/** The least contrast of small text, by WCAG. */
const READABLE = 4.5;

const root = document.documentElement;

/** The luminance of one of the colours, from 0.05 to 1.05, so that two give their contrast. @type {(name: string) => number} */
function brightness(name) {
  const probe = document.head;
  probe.style.color = `var(--${name})`;
  const channels = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
  const [red, green, blue] = channels.map((it) => ((Number(it) / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

/** The theme's own text colours come first, and black or white if neither can be read. @type {(fill: string) => string} */
function textOn(fill) {
  const own = brightness(fill);
  const readable = ["ink", "card"].find(
    (name) => Math.max(own / brightness(name), brightness(name) / own) >= READABLE,
  );
  return readable ? `var(--${readable})` : own < 0.23 ? "#fff" : "#000";
}

/** @returns {void} */
export function applyTheme() {
  const parameters = new URLSearchParams(location.search);
  const colours = { "--seat-1": "color1", "--seat-2": "color2", "--paper": "background" };
  let wish = parameters.get("theme")?.toLowerCase();
  for (const [property, name] of Object.entries(colours)) {
    const digits = parameters.get(name)?.match(/^#?([0-9a-f]{6})$/i)?.[1];
    if (digits) root.style.setProperty(property, `#${digits}`);
    if (digits && name === "background") wish ??= brightness("paper") < 0.23 ? "dark" : "light";
  }
  const device = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    root.dataset.theme =
      wish === "light" || wish === "dark" ? wish : device.matches ? "dark" : "light";
    for (const fill of FILLS) root.style.setProperty(`--on-${fill}`, textOn(fill));
  };
  device.addEventListener("change", apply);
  apply();
}

/** @returns {boolean} */
export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
