// Choosing a combatant's portrait.

import type { Page } from "../app/session";
import { uploadPicture } from "../connection/pictures";
import { glyph } from "../ui/icons";

const SIDE_PX = 256;
const HEAD = "M12 12a4 4 0 100-8 4 4 0 000 8zM4 21a8 7 0 0116 0";

export class Portrait {
  fault = "";
  progress = 0;
  uploading: Promise<void> | null = null;
  picture;

  constructor(picture: string | null) {
    this.picture = picture;
  }

  draw(page: Page) {
    const onChange = ({ target }: Event) => {
      const input = target as HTMLInputElement;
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
    return (
      <div class="portrait-picker">
        <label>
          {this.picture ? <img src={`pictures/${this.picture}`} alt="" /> : glyph(HEAD)}
          <small>
            {this.uploading ? `Sending, ${Math.round(this.progress * 100)}%` : "Portrait"}
          </small>
          <input class="unseen" type="file" accept="image/*" onChange={onChange} />
        </label>
        {this.picture && (
          <button type="button" aria-label="Remove portrait" onClick={remove}>
            Remove
          </button>
        )}
      </div>
    );
  }

  async #take({ seat, redraw }: Page, file: File) {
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
 */
function squared(image: ImageBitmap) {
  const side = Math.min(image.width, image.height);
  const [left, top] = [(image.width - side) / 2, (image.height - side) / 4];
  const canvas = new OffscreenCanvas(SIDE_PX, SIDE_PX);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, left, top, side, side, 0, 0, SIDE_PX, SIDE_PX);
  return canvas.convertToBlob({ type: "image/webp", quality: 0.85 });
}
