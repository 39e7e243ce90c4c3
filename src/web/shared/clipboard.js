// Copying a link for the player to share.

/**
 * Shows a link in `field`, since a frame or plain HTTP may have no clipboard, and copies it if it can.
 * `ready` may first make the link work. The copy is begun before it, while Safari still sees a tap.
 * @param {HTMLInputElement} field
 * @param {Promise<unknown>} [ready]
 * @returns {Promise<boolean>}
 */
export async function copyFrom(field, ready = Promise.resolve()) {
  const text = ready.then(() => new Blob([field.value], { type: "text/plain" }));
  const copying =
    window.ClipboardItem &&
    navigator.clipboard?.write([new ClipboardItem({ "text/plain": text })]).then(
      () => true,
      () => false,
    );
  await text;
  field.hidden = false;
  field.select();
  return (await copying) ?? false;
}
