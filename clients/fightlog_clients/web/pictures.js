// Sending a picture to the server, and finding it there again.

/** @import { Seat } from "./seat.js" */
import { sendPicture } from "./uploading.js";

export const PICTURE_TYPES = "image/png,image/jpeg,image/webp,image/gif";

/** @param {string} id */
export function servedPicture(id) {
  return `pictures/${id}`;
}

/**
 * Gives the picture's id, or null once the page has a refusal to show.
 * @param {Seat} seat
 * @param {Blob} picture
 * @param {(share: number) => void} [progressed] Told how much has gone, from 0 to 1.
 */
export async function uploadPicture(seat, picture, progressed) {
  const response = await sendPicture(seat, picture, progressed);
  if (response.type === "refused") seat.refusal = response.message;
  return response.type === "uploaded" ? response.picture : null;
}
