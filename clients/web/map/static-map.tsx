import type { View } from "frames";
import { servedPicture } from "../connection/pictures";
import { type PictureAt, stillMap } from "./layout";

export function StaticMap(props: { view: View; pictureAt?: PictureAt; whole?: boolean }) {
  const { view, pictureAt = servedPicture, whole } = props;
  return stillMap(view, pictureAt, whole ? { framed: ({ bounds }) => bounds } : {});
}
