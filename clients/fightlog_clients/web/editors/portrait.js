// Choosing a combatant's portrait.

/** @import { Page } from "../parts/page.js" */
import { h } from "../dom.js";
import { glyph } from "../parts/icons.js";
import { uploadPicture } from "../pictures.js";

const SIDE_PX = 256;
const HEAD = "M12 12a4 4 0 100-8 4 4 0 000 8zM4 21a8 7 0 0116 0";

export class Portrait {
  fault = "";
  progress = 0;
  /** @type {Promise<void> | null} */
  uploading = null;

  /** @param {string | null} picture */
  constructor(picture) {
    this.picture = picture;
  }

  /** @param {Page} page */
  draw(page) {
    const onchange = (/** @type {Event} */ { target }) => {
      const input = /** @type {HTMLInputElement} */ (target);
      const [file] = input.files ?? [];
      input.value = "";
      if (!file) return;
      this.uploading = this.#take(page, file).finally(() => {
        this.uploading = null;
        page.redraw();
      });
      page.redraw();
    };
    const remove = () => {
      this.picture = null;
      page.redraw();
    };
    return h(
      "div.portrait-picker",
      {},
      h(
        "label",
        {},
        this.picture ? h("img", { src: `pictures/${this.picture}`, alt: "" }) : glyph(HEAD),
        h(
          "small",
          {},
          this.uploading ? `Sending, ${Math.round(this.progress * 100)}%` : "Portrait",
        ),
        h("input.unseen", { type: "file", accept: "image/*", onchange }),
      ),
      this.picture &&
        h("button", { type: "button", "aria-label": "Remove portrait", onclick: remove }, "Remove"),
    );
  }

  /**
   * @param {Page} page
   * @param {File} file
   */
  async #take({ seat, redraw }, file) {
    this.progress = 0;
    const image = await createImageBitmap(file).catch(() => null);
    this.fault = image ? "" : `${file.name} is not a picture that this browser can read.`;
    if (!image) return;
    const sent = await uploadPicture(seat, await squared(image), (share) => {
      this.progress = share;
      redraw();
    });
    this.picture = sent ?? this.picture;
  }
}

/**
 * A small square from the top of the picture, where a face is. Drawing it afresh also leaves
 * behind a photograph's size and its record of where it was taken.
 * @param {ImageBitmap} image
 */
function squared(image) {
  const side = Math.min(image.width, image.height);
  const [left, top] = [(image.width - side) / 2, (image.height - side) / 4];
  const canvas = new OffscreenCanvas(SIDE_PX, SIDE_PX);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(image, left, top, side, side, 0, 0, SIDE_PX, SIDE_PX);
  return canvas.convertToBlob({ type: "image/webp", quality: 0.85 });
}
