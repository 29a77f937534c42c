// Sending a picture to the server, and finding it there again.

import type { Seat } from "./seat";
import { sendPicture } from "./uploads";

export const PICTURE_TYPES = "image/png,image/jpeg,image/webp,image/gif";

export function servedPicture(id: string) {
  return `pictures/${id}`;
}

/**
 * Gives the picture's id, or null once the page has a refusal to show.
 * @param progressed Told how much has gone, from 0 to 1.
 */
export async function uploadPicture(
  seat: Seat,
  picture: Blob,
  progressed?: (share: number) => void,
) {
  const response = await sendPicture(seat, picture, progressed);
  if (response.type === "refused") seat.refusal = response.message;
  return response.type === "uploaded" ? response.picture : null;
}
