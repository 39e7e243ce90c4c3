// The look that the address asks for: `theme`, `background`, `color1` and `color2`.

export const LOOK_PARAMETERS = ["theme", "background", "color1", "color2"];

/**
 * Whether white text stands out from a colour better than black does.
 * @param {string} colour
 * @returns {boolean}
 */
function isDark(colour) {
  const [red, green, blue] = [1, 3, 5].map(
    (start) => (Number.parseInt(colour.slice(start, start + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.18;
}

/** @returns {void} */
export function applyTheme() {
  const parameters = new URLSearchParams(location.search);
  const root = document.documentElement;
  const colours = { "--seat-1": "color1", "--seat-2": "color2", "--paper": "background" };
  let theme = parameters.get("theme")?.toLowerCase();
  for (const [property, name] of Object.entries(colours)) {
    const digits = parameters.get(name)?.match(/^#?([0-9a-f]{6})$/i)?.[1];
    if (!digits) continue;
    root.style.setProperty(property, `#${digits}`);
    if (name !== "background") continue;
    // Text must be readable on the host's background, whatever the theme.
    const dark = isDark(`#${digits}`);
    root.style.setProperty("--on-paper", dark ? "#fff" : "#000");
    theme ??= dark ? "dark" : "light";
  }
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;
}
