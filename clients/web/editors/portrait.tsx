// Choosing a combatant's portrait.

import { useSession } from "../app/session";
import { servedPicture, uploadPicture } from "../connection/pictures";
import type { Seat } from "../connection/seat";
import { Icon } from "../ui/icons";
import { observable } from "../ui/observable";

const SIDE_PX = 256;

export class Portrait {
  @observable accessor picture: string | null;
  @observable accessor fault = "";
  @observable accessor progress = 0;
  @observable accessor uploading: Promise<void> | null = null;

  constructor(picture: string | null) {
    this.picture = picture;
  }

  choose(seat: Seat, file: File) {
    this.progress = 0;
    this.uploading = this.#upload(seat, file).finally(() => (this.uploading = null));
  }

  async #upload(seat: Seat, file: File) {
    const image = await createImageBitmap(file).catch(() => null);
    this.fault = image ? "" : `${file.name} is not a picture that this browser can read.`;
    if (!image) return;
    const sent = await uploadPicture(
      seat,
      await squared(image),
      (share) => (this.progress = share),
    );
    this.picture = sent ?? this.picture;
  }
}

export function PortraitPicker({ portrait }: { portrait: Portrait }) {
  const { seat } = useSession();
  const { picture, uploading, progress } = portrait;
  const take = (input: HTMLInputElement) => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) portrait.choose(seat, file);
  };
  return (
    <div class="portrait-picker">
      <label>
        {picture ? <img src={servedPicture(picture)} alt="" /> : <Icon name="person" />}
        <small>{uploading ? `Sending, ${Math.round(progress * 100)}%` : "Portrait"}</small>
        <input
          class="unseen"
          type="file"
          accept="image/*"
          onChange={(event) => take(event.currentTarget)}
        />
      </label>
      {picture && (
        <button
          type="button"
          aria-label="Remove portrait"
          onClick={() => (portrait.picture = null)}
        >
          Remove
        </button>
      )}
    </div>
  );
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
